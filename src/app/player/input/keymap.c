#include "app/player/input/keymap.h"

#include <stdbool.h>

#define COLUMNS 16
#define KEY(name) SDL_SCANCODE_##name

/* The Archimedes's key matrix. End stands for Copy, Pause for Break, and the key that ISO
 * keyboards have beside the left Shift for the pound sign. */
static const SDL_Scancode matrix[KEYMAP_KEYS / COLUMNS][COLUMNS] = {
    {KEY(ESCAPE), KEY(F1), KEY(F2), KEY(F3), KEY(F4), KEY(F5), KEY(F6), KEY(F7), KEY(F8), KEY(F9),
     KEY(F10), KEY(F11), KEY(F12), KEY(PRINTSCREEN), KEY(SCROLLLOCK), KEY(PAUSE)},
    {KEY(GRAVE), KEY(1), KEY(2), KEY(3), KEY(4), KEY(5), KEY(6), KEY(7), KEY(8), KEY(9), KEY(0),
     KEY(MINUS), KEY(EQUALS), KEY(NONUSBACKSLASH), KEY(BACKSPACE), KEY(INSERT)},
    {KEY(HOME), KEY(PAGEUP), KEY(NUMLOCKCLEAR), KEY(KP_DIVIDE), KEY(KP_MULTIPLY), KEY(KP_HASH),
     KEY(TAB), KEY(Q), KEY(W), KEY(E), KEY(R), KEY(T), KEY(Y), KEY(U), KEY(I), KEY(O)},
    {KEY(P), KEY(LEFTBRACKET), KEY(RIGHTBRACKET), KEY(BACKSLASH), KEY(DELETE), KEY(END),
     KEY(PAGEDOWN), KEY(KP_7), KEY(KP_8), KEY(KP_9), KEY(KP_MINUS), KEY(LCTRL), KEY(A), KEY(S),
     KEY(D), KEY(F)},
    {KEY(G), KEY(H), KEY(J), KEY(K), KEY(L), KEY(SEMICOLON), KEY(APOSTROPHE), KEY(RETURN),
     KEY(KP_4), KEY(KP_5), KEY(KP_6), KEY(KP_PLUS), KEY(LSHIFT), KEY(UNKNOWN), KEY(Z), KEY(X)},
    {KEY(C), KEY(V), KEY(B), KEY(N), KEY(M), KEY(COMMA), KEY(PERIOD), KEY(SLASH), KEY(RSHIFT),
     KEY(UP), KEY(KP_1), KEY(KP_2), KEY(KP_3), KEY(CAPSLOCK), KEY(LALT), KEY(SPACE)},
    {KEY(RALT), KEY(RCTRL), KEY(LEFT), KEY(DOWN), KEY(RIGHT), KEY(KP_0), KEY(KP_PERIOD),
     KEY(KP_ENTER)},
};

int keymap_position(SDL_Scancode scancode)
{
    if (scancode == SDL_SCANCODE_NONUSHASH) {
        scancode = SDL_SCANCODE_BACKSLASH;
    }
    for (int code = 0; code < KEYMAP_KEYS && scancode != SDL_SCANCODE_UNKNOWN; code++) {
        if (matrix[code / COLUMNS][code % COLUMNS] == scancode) {
            return code;
        }
    }
    return KEYMAP_NONE;
}

int keymap_control_code(const SDL_Keysym *key)
{
    switch (key->sym) {
    case SDLK_BACKSPACE:
    case SDLK_TAB:
    case SDLK_RETURN:
    case SDLK_ESCAPE:
    case SDLK_DELETE: return key->sym; /* SDL numbers these keys by their ASCII codes */
    case SDLK_KP_ENTER: return SDLK_RETURN;
    default: break;
    }
    bool is_letter = key->sym >= SDLK_a && key->sym <= SDLK_z;
    if (is_letter && (key->mod & KMOD_CTRL) && !(key->mod & KMOD_ALT)) {
        return key->sym - SDLK_a + 1;
    }
    return KEYMAP_NONE;
}
