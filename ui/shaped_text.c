#include "shaped_text.h"

#include <pango/pangoft2.h>
#include <stdlib.h>

/* GLib defines these too. */
#undef MIN
#undef MAX
#undef CLAMP

#include "dynamic_library.h"
#include "text.h"
#include "thread.h"
#include "units.h"

/* clang-format off */
#define PANGO_FUNCTIONS(X)                                                                               \
    X(g_object_unref) X(pango_font_description_free) X(pango_font_description_from_string)               \
    X(pango_font_map_create_context) X(pango_ft2_font_map_new) X(pango_ft2_render_layout)                \
    X(pango_layout_get_baseline) X(pango_layout_get_cursor_pos) X(pango_layout_get_pixel_size)           \
    X(pango_layout_new) X(pango_layout_set_font_description) X(pango_layout_set_single_paragraph_mode)   \
    X(pango_layout_set_text)
/* clang-format on */

#define DECLARE_FUNCTION(name) __typeof__(name) *(name);
#define LIST_FUNCTION(name) {#name, &pango.name},

static struct {
    PANGO_FUNCTIONS(DECLARE_FUNCTION)
} pango;
static bool is_loaded;

struct text_shaper {
    PangoLayout *layout;
};

static void load(void)
{
    static const library_function functions[] = {PANGO_FUNCTIONS(LIST_FUNCTION)};
    is_loaded = dynamic_library_load("libpangoft2-1.0.so.0", functions, COUNT(functions), &(error_text){0});
}

text_shaper *text_shaper_open(void)
{
    static once_state once = ONCE_INITIALIZER;
    run_once(&once, load);
    text_shaper *shaper = is_loaded ? malloc(sizeof *shaper) : NULL;
    if (!shaper)
        return NULL;
    PangoFontMap *fonts = pango.pango_ft2_font_map_new();
    PangoContext *context = pango.pango_font_map_create_context(fonts);
    shaper->layout = pango.pango_layout_new(context);
    pango.pango_layout_set_single_paragraph_mode(shaper->layout, TRUE);
    pango.g_object_unref(context);
    pango.g_object_unref(fonts);
    return shaper;
}

void text_shaper_close(text_shaper *shaper)
{
    if (shaper)
        pango.g_object_unref(shaper->layout);
    free(shaper);
}

shaped_size text_shaper_set(text_shaper *shaper, const char *text, int32_t size, bool is_strong)
{
    const label name = label_of("Roboto,Sans %s %dpx", is_strong ? "Medium" : "", size);
    PangoFontDescription *description = pango.pango_font_description_from_string(name.text);
    pango.pango_layout_set_font_description(shaper->layout, description);
    pango.pango_font_description_free(description);

    char *valid = text_escape_invalid(text);
    pango.pango_layout_set_text(shaper->layout, valid ? valid : "", -1);
    free(valid);

    shaped_size found = {.baseline = PANGO_PIXELS(pango.pango_layout_get_baseline(shaper->layout))};
    pango.pango_layout_get_pixel_size(shaper->layout, &found.width, &found.height);
    return found;
}

void text_shaper_render(text_shaper *shaper, uint8_t *mask, int32_t width, int32_t height)
{
    FT_Bitmap bitmap = {.rows = (unsigned)height,
                        .width = (unsigned)width,
                        .pitch = width,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    bitmap.buffer = mask;
    pango.pango_ft2_render_layout(&bitmap, shaper->layout, 0, 0);
}

int32_t text_shaper_caret_x(text_shaper *shaper, size_t index)
{
    PangoRectangle caret;
    pango.pango_layout_get_cursor_pos(shaper->layout, (int)index, &caret, NULL);
    return PANGO_PIXELS(caret.x);
}
