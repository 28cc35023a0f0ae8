#include "file_dialog.h"

#include <ctype.h>
#include <dbus/dbus.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "thread.h"
#include "units.h"

#define PORTAL "org.freedesktop.portal"
#define FILE_SCHEME "file://"

/* The dialog's thread owns the other fields while the state is DIALOG_OPEN. */
static struct {
    _Atomic dialog_state state;
    label parent;
    path file;
} dialog;

static DBusMessage *make_request(void)
{
    DBusMessage *request = dbus_message_new_method_call(PORTAL ".Desktop", "/org/freedesktop/portal/desktop",
                                                        PORTAL ".FileChooser", "OpenFile");
    if (!request)
        return NULL;
    const char *parent = dialog.parent.text, *title = "Open audio, a trace or a calibration";
    DBusMessageIter arguments, options;
    dbus_message_iter_init_append(request, &arguments);
    dbus_message_iter_append_basic(&arguments, DBUS_TYPE_STRING, &parent);
    dbus_message_iter_append_basic(&arguments, DBUS_TYPE_STRING, &title);
    dbus_message_iter_open_container(&arguments, DBUS_TYPE_ARRAY, "{sv}", &options);
    dbus_message_iter_close_container(&arguments, &options);
    return request;
}

/* Returns the first of the "uris" in a response, or NULL if the user has cancelled. */
static const char *chosen_uri(DBusMessage *response)
{
    DBusMessageIter arguments, results;
    dbus_uint32_t outcome = 1;
    if (!dbus_message_has_signature(response, "ua{sv}") || !dbus_message_iter_init(response, &arguments))
        return NULL;
    dbus_message_iter_get_basic(&arguments, &outcome);
    dbus_message_iter_next(&arguments);
    dbus_message_iter_recurse(&arguments, &results);
    for (; outcome == 0 && dbus_message_iter_get_arg_type(&results) == DBUS_TYPE_DICT_ENTRY;
         dbus_message_iter_next(&results)) {
        DBusMessageIter entry, value, uris;
        const char *text = NULL;
        dbus_message_iter_recurse(&results, &entry);
        dbus_message_iter_get_basic(&entry, &text);
        dbus_message_iter_next(&entry);
        dbus_message_iter_recurse(&entry, &value);
        if (strcmp(text, "uris") != 0 || dbus_message_iter_get_arg_type(&value) != DBUS_TYPE_ARRAY)
            continue;
        dbus_message_iter_recurse(&value, &uris);
        if (dbus_message_iter_get_arg_type(&uris) != DBUS_TYPE_STRING)
            return NULL;
        dbus_message_iter_get_basic(&uris, &text);
        return text;
    }
    return NULL;
}

/* The portal gives every file a URI of this scheme, in which bytes may be written as %20 is. */
static path path_of_uri(const char *uri)
{
    path file =
        path_of("%s", strncmp(uri, FILE_SCHEME, strlen(FILE_SCHEME)) == 0 ? uri + strlen(FILE_SCHEME) : uri);
    char *to = file.text;
    for (const char *from = file.text; *from; from++, to++) {
        *to = *from;
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            const char digits[] = {from[1], from[2], '\0'};
            *to = (char)strtol(digits, NULL, 16);
            from += 2;
        }
    }
    *to = '\0';
    return file;
}

/* The connection makes only this one request, so any response on it is the answer. */
static dialog_state await_response(DBusConnection *bus)
{
    do {
        for (DBusMessage *message = dbus_connection_pop_message(bus); message;
             message = dbus_connection_pop_message(bus)) {
            const bool is_response = dbus_message_is_signal(message, PORTAL ".Request", "Response");
            const char *uri = is_response ? chosen_uri(message) : NULL;
            const bool has_chosen = uri != NULL;
            if (has_chosen)
                dialog.file = path_of_uri(uri);
            dbus_message_unref(message);
            if (is_response)
                return has_chosen ? DIALOG_CHOSE : DIALOG_IDLE;
        }
    } while (dbus_connection_read_write(bus, -1));
    return DIALOG_IDLE;
}

static dialog_state ask(DBusConnection *bus)
{
    DBusMessage *request = make_request();
    if (!request)
        return DIALOG_FAILED;
    dbus_connection_set_exit_on_disconnect(bus, FALSE);
    DBusMessage *reply =
        dbus_connection_send_with_reply_and_block(bus, request, DBUS_TIMEOUT_USE_DEFAULT, NULL);
    dbus_message_unref(request);
    if (!reply)
        return DIALOG_FAILED;
    dbus_message_unref(reply);
    return await_response(bus);
}

static void *run(void *unused)
{
    dialog_state outcome = DIALOG_FAILED;
    DBusConnection *bus = dbus_bus_get_private(DBUS_BUS_SESSION, NULL);
    if (bus) {
        outcome = ask(bus);
        dbus_connection_close(bus);
        dbus_connection_unref(bus);
    }
    dialog.state = outcome;
    return unused;
}

void file_dialog_open(const char *parent)
{
    if (dialog.state != DIALOG_IDLE)
        return;
    dialog.parent = label_of("%s", parent);
    dialog.state = DIALOG_OPEN;
    if (!thread_start_detached(run, NULL))
        dialog.state = DIALOG_FAILED;
}

dialog_state file_dialog_poll(path *file)
{
    const dialog_state state = dialog.state;
    if (state == DIALOG_CHOSE || state == DIALOG_FAILED) {
        *file = dialog.file;
        dialog.state = DIALOG_IDLE;
    }
    return state;
}
