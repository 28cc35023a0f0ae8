#include "keyboard.h"

#include <stdbool.h>

#include "common.h"
#include "events.h"

enum { FIRST_NON_LATIN = 0x370, FIRST_SPECIAL = SDLK_SCANCODE_MASK };

static const struct {
    SDL_Keycode code;
    int32_t key;
    bool repeats;
} named_keys[] = {
    {SDLK_UP, KEY_UP, true},           {SDLK_DOWN, KEY_DOWN, true},           {SDLK_LEFT, KEY_LEFT, true},
    {SDLK_RIGHT, KEY_RIGHT, true},     {SDLK_HOME, KEY_HOME, false},          {SDLK_END, KEY_END, false},
    {SDLK_F10, KEY_MENU, false},       {SDLK_F11, KEY_FULL_SCREEN, false},    {SDLK_RETURN, KEY_ENTER, false},
    {SDLK_KP_ENTER, KEY_ENTER, false}, {SDLK_ESCAPE, KEY_ESCAPE, false},      {SDLK_SPACE, ' ', false},
    {SDLK_TAB, KEY_TAB, false},        {SDLK_BACKSPACE, KEY_BACKSPACE, true}, {SDLK_DELETE, KEY_DELETE, true},
};

int32_t keyboard_modifiers(const keyboard *board)
{
    return (board->held & KMOD_CTRL ? WITH_CTRL : 0) | (board->held & KMOD_SHIFT ? WITH_SHIFT : 0);
}

static bool is_in_another_script(SDL_Keycode code)
{
    return code >= FIRST_NON_LATIN && code < FIRST_SPECIAL;
}

/* A Latin layout has its letters wherever it likes. A Cyrillic or Greek keyboard has QWERTY's letters printed
 * beside its own, also on a key that holds a sign, such as Q in Greek. */
static SDL_Keycode symbol_of(const SDL_Keysym *key)
{
    const bool is_letter_key = key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
    if (is_letter_key && is_in_another_script(SDL_GetKeyFromScancode(SDL_SCANCODE_S)))
        return 'a' + (SDL_Keycode)(key->scancode - SDL_SCANCODE_A);
    if (key->sym == SDLK_KP_PLUS)
        return '+';
    /* AZERTY has its minus sign on the key that SDL calls 6. */
    const bool is_azerty = SDL_GetKeyFromScancode(SDL_SCANCODE_Q) == 'a';
    if (key->sym == SDLK_KP_MINUS || (is_azerty && key->scancode == SDL_SCANCODE_6))
        return '-';
    return key->sym;
}

/* Signs and digits come as text, since no one key makes them on every layout. With Ctrl there is no text. */
static int32_t translate_press(const keyboard *board, const SDL_KeyboardEvent *press)
{
    const SDL_Keycode symbol = symbol_of(&press->keysym);
    if (board->held & (KMOD_ALT | KMOD_GUI))
        return 0;
    for (size_t i = 0; i < COUNT(named_keys); i++)
        if (symbol == named_keys[i].code)
            return named_keys[i].repeats || !press->repeat ? named_keys[i].key : 0;
    if (symbol >= 'a' && symbol <= 'z')
        return press->repeat ? 0 : symbol | keyboard_modifiers(board);
    if (board->held & KMOD_CTRL && symbol > ' ' && symbol < 0x7f)
        return symbol | keyboard_modifiers(board);
    return 0;
}

/* AZERTY needs Shift for digits. Its number row works without, except where that gives a sign that is a key.
 */
static int32_t translate_text(const keyboard *board, const char *text)
{
    if (board->held & KMOD_CTRL || !*text)
        return 0;
    if (strchr("0123456789+-=?", *text))
        return *text;
    if (board->held & (KMOD_SHIFT | KMOD_RALT | KMOD_MODE) || board->last < SDL_SCANCODE_1 ||
        board->last > SDL_SCANCODE_0)
        return 0;
    return "1234567890"[board->last - SDL_SCANCODE_1];
}

int32_t keyboard_translate(keyboard *board, const SDL_Event *event)
{
    if (event->type == SDL_TEXTINPUT)
        return translate_text(board, event->text.text);
    board->held = event->key.keysym.mod;
    if (event->type != SDL_KEYDOWN)
        return 0;
    board->last = event->key.keysym.scancode;
    return translate_press(board, &event->key);
}
