/* Turns SDL's key and text events into the UI's keys, on any keyboard layout. */
#ifndef WF_UI_KEYBOARD_H
#define WF_UI_KEYBOARD_H

#include <SDL.h>

/* All zeros is a keyboard on which nothing has been pressed. */
typedef struct {
    SDL_Keymod held;   /* These are as of the last event. SDL itself knows only how they are now. */
    SDL_Scancode last; /* A text event does not say which key made it. */
} keyboard;

/* Returns the key with its modifiers, or zero if the event stands for none. */
int32_t keyboard_translate(keyboard *board, const SDL_Event *event);

/* The UI's flags for the modifiers that are held. */
int32_t keyboard_modifiers(const keyboard *board);

#endif
