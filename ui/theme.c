#include "theme.h"

#include <assert.h>

const char *const theme_names[THEMES] = {"dark", "light"};

/* clang-format off */
#define DARK_COLOURS {                                                                                \
    .kind = THEME_DARK,                                                                               \
    .well = 0x050609, .background = 0x0e1015, .panel = 0x181b21, .raised = 0x24272e,                  \
    .rule = 0x393c43, .dim = 0x8c9098, .ink = 0xe4e8f0,                                               \
    .accent = 0x4cd3e0, .caution = 0xffc14d, .alarm = 0xff5257,                                       \
    .lanes = {0x4cd3e0, 0xff8a65, 0xb39dff, 0x9ccc65, 0xf48fb1, 0x6f9dff, 0xe6d06a, 0x4db69c,         \
              0xb8f0f5, 0xc2533a, 0x7d5fd6, 0x5a8f2e, 0xd6458a, 0x3563c9, 0xa88f1f, 0x1f7f6b},        \
    .kept = {0xd8d2b8, 0xa9adb8, 0xc9b3c4, 0xaec7b0}}

#define LIGHT_COLOURS {                                                                               \
    .kind = THEME_LIGHT,                                                                              \
    .well = 0xfafbfc, .background = 0xffffff, .panel = 0xeceef1, .raised = 0xdcdfe4,                  \
    .rule = 0xaeb2b9, .dim = 0x4f535b, .ink = 0x0b0d11,                                               \
    .accent = 0x007a8c, .caution = 0xa86400, .alarm = 0xd1222a,                                       \
    .lanes = {0x007a8c, 0xd4501e, 0x6a48d0, 0x4f8a14, 0xc43a78, 0x2458c8, 0x94780a, 0x17795f,         \
              0x4aa9b8, 0x8a2c14, 0x9d86e0, 0x7fae4f, 0x8c1f54, 0x6f93dd, 0xc2a437, 0x4fae97},        \
    .kept = {0x7a7254, 0x62677a, 0x83647b, 0x587a5c}}
/* clang-format on */

theme_colours theme = DARK_COLOURS;

const theme_colours *theme_of(theme_kind kind)
{
    static const theme_colours themes[THEMES] = {DARK_COLOURS, LIGHT_COLOURS};
    assert(kind < THEMES);
    return &themes[kind];
}

void theme_choose(theme_kind kind)
{
    theme = *theme_of(kind);
}
