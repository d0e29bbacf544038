/* TCP on the loopback address alone. No call waits for longer than it is told to. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "arclander/error.h"

typedef intptr_t Socket;
#define NO_SOCKET ((Socket)-1)

/* A port of 0 is replaced by a free one. */
Socket socket_listen(unsigned *port, ArcError *error);
Socket socket_accept(Socket listener, int milliseconds);
void socket_close(Socket connection);

/* Both return how many bytes went, which may be none, or -1 if the connection is lost. */
long socket_send(Socket connection, const void *bytes, size_t size, int milliseconds);
long socket_receive(Socket connection, void *bytes, size_t size, int milliseconds);
