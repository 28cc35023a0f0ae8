/* The desktop's own dialog for choosing a file, through the XDG desktop portal. There is one at a time, on a
 * thread of its own. */
#ifndef WF_UI_FILE_DIALOG_H
#define WF_UI_FILE_DIALOG_H

#include "path.h"

typedef enum { DIALOG_IDLE, DIALOG_OPEN, DIALOG_CHOSE, DIALOG_FAILED } dialog_state;

/* Does nothing while a dialog is open. `parent` is the portal's name for the window, or empty. */
void file_dialog_open(const char *parent);

/* Gives DIALOG_CHOSE with the file, or DIALOG_FAILED, once. A cancelled dialog is just idle
 * again. */
dialog_state file_dialog_poll(path *file);

#endif
