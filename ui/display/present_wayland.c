/* The compositor reads a buffer until it is given the next one, so several buffers take turns. Each is
 * brought up to date from the canvas when its turn comes. */
#include <wayland-client.h>

#include "descriptor.h"
#include "pages.h"
#include "presenter.h"
#include "wayland.h"

/* The top byte should be ignored, but Weston's screenshots take it for an opacity. */
#define OPAQUE 0xff000000U

enum { BUFFERS = 3 };

typedef struct {
    struct wl_buffer *handle;
    canvas canvas;
    box outdated; /* This part of the canvas has changed since the buffer was last filled. */
    bool is_in_use;
} shared_buffer;

typedef struct {
    presenter base;
    wayland_window window;
    struct wl_shm *shm;
    shared_buffer buffers[BUFFERS];
} wayland_presenter;

static size_t bytes_of(box size)
{
    return sizeof(colour) * (size_t)size.w * (size_t)size.h;
}

static void on_release(void *buffer, struct wl_buffer *handle)
{
    (void)handle;
    ((shared_buffer *)buffer)->is_in_use = false;
}

static void free_buffer(shared_buffer *buffer)
{
    if (buffer->handle) {
        wl_buffer_destroy(buffer->handle);
        free_shared(buffer->canvas.pixels, bytes_of(buffer->canvas.clip));
    }
    *buffer = (shared_buffer){0};
}

static bool make_buffer(struct wl_shm *shm, shared_buffer *buffer, box size)
{
    static const struct wl_buffer_listener listener = {.release = on_release};
    int fd;
    colour *pixels = allocate_shared(bytes_of(size), &fd);
    if (!pixels)
        return false;
    struct wl_shm_pool *pool = wl_shm_create_pool(shm, fd, (int32_t)bytes_of(size));
    *buffer = (shared_buffer){
        .handle = wl_shm_pool_create_buffer(pool, 0, size.w, size.h, size.w * (int32_t)sizeof(colour),
                                            WL_SHM_FORMAT_XRGB8888),
        .canvas = {.pixels = pixels, .stride = (size_t)size.w, .clip = size},
        .outdated = size,
    };
    wl_buffer_add_listener(buffer->handle, &listener, buffer);
    wl_shm_pool_destroy(pool);
    descriptor_close(fd);
    return true;
}

static SDL_Point pixel_size(presenter *base)
{
    SDL_Point size = {0};
    SDL_GL_GetDrawableSize(base->window, &size.x, &size.y);
    return size;
}

static void fill_buffer(shared_buffer *buffer, const canvas *c)
{
    const box b = box_overlap(box_overlap(buffer->outdated, buffer->canvas.clip), c->clip);
    for (int32_t y = b.y; y < b.y + b.h; y++) {
        const colour *from = pixel_at(c, b.x, y);
        colour *to = pixel_at(&buffer->canvas, b.x, y);
        for (int32_t x = 0; x < b.w; x++)
            to[x] = from[x] | OPAQUE;
    }
    buffer->outdated = (box){0};
}

static void mark_outdated(shared_buffer *buffer, box changed)
{
    if (buffer->outdated.w > 0)
        changed = box_union(buffer->outdated, changed);
    buffer->outdated = changed;
}

static bool show(presenter *base, const canvas *c)
{
    wayland_presenter *self = (wayland_presenter *)base;
    shared_buffer *buffer = self->buffers;
    while (buffer < self->buffers + BUFFERS && buffer->is_in_use)
        buffer++;
    if (buffer ==
        self->buffers + BUFFERS) /* The compositor is behind, so the changes go with the next refresh. */
        return true;

    const box changed = damage_take_all(&c->history->changed);
    for (shared_buffer *other = self->buffers; other < self->buffers + BUFFERS; other++)
        mark_outdated(other, changed);
    const SDL_Point size = pixel_size(base);
    if (buffer->canvas.clip.w != size.x || buffer->canvas.clip.h != size.y) {
        free_buffer(buffer);
        if (!make_buffer(self->shm, buffer, (box){.w = size.x, .h = size.y}))
            return false;
    }
    fill_buffer(buffer, c);
    buffer->is_in_use = true;
    wl_surface_attach(self->window.surface, buffer->handle, 0, 0);
    wl_surface_damage(self->window.surface, 0, 0, INT32_MAX, INT32_MAX);
    wl_surface_commit(self->window.surface);
    wl_display_flush(self->window.display);
    return true;
}

static void close_presenter(presenter *base)
{
    wayland_presenter *self = (wayland_presenter *)base;
    for (size_t i = 0; i < BUFFERS; i++)
        free_buffer(&self->buffers[i]);
    if (self->shm)
        wl_shm_destroy(self->shm);
    free(self);
}

static void on_global(void *context, struct wl_registry *registry, uint32_t name, const char *interface,
                      uint32_t version)
{
    (void)version;
    if (strcmp(interface, wl_shm_interface.name) == 0)
        ((wayland_presenter *)context)->shm = wl_registry_bind(registry, name, &wl_shm_interface, 1);
}

static void on_global_removed(void *context, struct wl_registry *registry, uint32_t name)
{
    (void)context, (void)registry, (void)name;
}

presenter *present_by_wayland_memory(SDL_Window *window)
{
    static const struct wl_registry_listener listener = {.global = on_global,
                                                         .global_remove = on_global_removed};
    const wayland_window handles = wayland_window_of(window);
    if (!handles.surface)
        return NULL;
    wayland_presenter *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->base =
        (presenter){.window = window, .pixel_size = pixel_size, .show = show, .close = close_presenter};
    self->window = handles;
    struct wl_registry *registry = wl_display_get_registry(handles.display);
    wl_registry_add_listener(registry, &listener, self);
    wl_display_roundtrip(handles.display);
    wl_registry_destroy(registry);
    if (!self->shm) {
        close_presenter(&self->base);
        return NULL;
    }
    return &self->base;
}
