#include "host/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0 /* older macOS has SO_NOSIGPIPE instead */
#endif

static bool is_ready(Socket connection, short events, int milliseconds)
{
    return poll(&(struct pollfd){.fd = (int)connection, .events = events}, 1, milliseconds) > 0;
}

Socket socket_listen(unsigned *port, ArcError *error)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 ||
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) < 0 ||
        fcntl(listener, F_SETFL, O_NONBLOCK) < 0 ||
        bind(listener, (struct sockaddr *)&address, size) < 0 || listen(listener, 1) < 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) < 0) {
        arc_fail(error, "cannot listen on port %u: %s", *port, strerror(errno));
        socket_close(listener);
        return NO_SOCKET;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

Socket socket_accept(Socket listener, int milliseconds)
{
    int connection =
        is_ready(listener, POLLIN, milliseconds) ? accept((int)listener, NULL, NULL) : -1;
    if (connection >= 0) {
        setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        fcntl(connection, F_SETFL, O_NONBLOCK);
#ifdef SO_NOSIGPIPE
        setsockopt(connection, SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#endif
    }
    return connection;
}

void socket_close(Socket connection)
{
    if (connection != NO_SOCKET) {
        close((int)connection);
    }
}

static long outcome(ssize_t size)
{
    return size > 0 ? (long)size : size < 0 && (errno == EINTR || errno == EAGAIN) ? 0 : -1;
}

long socket_send(Socket connection, const void *bytes, size_t size, int milliseconds)
{
    return is_ready(connection, POLLOUT, milliseconds)
               ? outcome(send((int)connection, bytes, size, MSG_NOSIGNAL))
               : 0;
}

long socket_receive(Socket connection, void *bytes, size_t size, int milliseconds)
{
    return is_ready(connection, POLLIN, milliseconds)
               ? outcome(recv((int)connection, bytes, size, 0))
               : 0;
}
