/* Adjusts ALSA's configuration, and asks ALSA about sound cards without holding them open. */
#ifndef WF_IO_ALSA_CARDS_H
#define WF_IO_ALSA_CARDS_H

#include "device_list.h"

/* Adds this text to ALSA's configuration, for this process. */
bool alsa_define(const char *text);

/* Removes the aliases that lead only to ALSA's conversion plug-ins. PortAudio would open each to list it, and
 * some load a whole codec library. */
void alsa_forget_converters(void);

/* PortAudio leaves out a card that another program holds. This adds those, marked as busy. */
void alsa_add_busy_cards(device_list *list);

/* Returns whether this is the name of an alias whose card another program holds. */
bool alsa_alias_is_busy(const char *name, sound_direction direction);

/* Returns a number that identifies the card with this index, and that stays the same if the card gets another
 * index. It is zero if there is no such card. */
uint64_t alsa_card_key(int card);

/* Returns a number that changes when a card is connected or removed. Any thread may call this. */
uint64_t alsa_cards_signature(void);

#endif
