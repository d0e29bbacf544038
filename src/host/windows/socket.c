#include "host/socket.h"

#include <limits.h>

#include "host/windows/win32.h"

#include <winsock2.h>

static bool is_ready(Socket connection, bool for_sending, int milliseconds)
{
    fd_set set = {1, {(SOCKET)connection}};
    struct timeval wait = {milliseconds / 1000, milliseconds % 1000 * 1000};
    return select(0, for_sending ? NULL : &set, for_sending ? &set : NULL, NULL, &wait) > 0;
}

static bool switch_on(SOCKET connection, int level, int option)
{
    return setsockopt(connection, level, option, (const char *)&(BOOL){TRUE}, sizeof(BOOL)) == 0;
}

static bool never_wait(SOCKET connection)
{
    return ioctlsocket(connection, (long)FIONBIO, &(u_long){1}) == 0;
}

Socket socket_listen(unsigned *port, ArcError *error)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int size = sizeof address;
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    SOCKET listener = WSASocketW(AF_INET, SOCK_STREAM, 0, NULL, 0,
                                 WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    /* SO_REUSEADDR would let two programs have the port at once. */
    if (listener == INVALID_SOCKET || !switch_on(listener, SOL_SOCKET, SO_EXCLUSIVEADDRUSE) ||
        !never_wait(listener) || bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, 1) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        arc_fail(error, "cannot listen on port %u: %s", *port, platform_cause().text);
        socket_close((Socket)listener);
        return NO_SOCKET;
    }
    *port = ntohs(address.sin_port);
    return (Socket)listener;
}

Socket socket_accept(Socket listener, int milliseconds)
{
    SOCKET connection = is_ready(listener, false, milliseconds)
                            ? accept((SOCKET)listener, NULL, NULL)
                            : INVALID_SOCKET;
    if (connection != INVALID_SOCKET) {
        switch_on(connection, IPPROTO_TCP, TCP_NODELAY);
        never_wait(connection);
    }
    return (Socket)connection;
}

void socket_close(Socket connection)
{
    if (connection != NO_SOCKET) {
        closesocket((SOCKET)connection);
    }
}

static long outcome(int size)
{
    return size > 0 ? size : size < 0 && WSAGetLastError() == WSAEWOULDBLOCK ? 0 : -1;
}

long socket_send(Socket connection, const void *bytes, size_t size, int milliseconds)
{
    return is_ready(connection, true, milliseconds)
               ? outcome(send((SOCKET)connection, bytes, (int)MIN(size, INT_MAX), 0))
               : 0;
}

long socket_receive(Socket connection, void *bytes, size_t size, int milliseconds)
{
    return is_ready(connection, false, milliseconds)
               ? outcome(recv((SOCKET)connection, bytes, (int)MIN(size, INT_MAX), 0))
               : 0;
}
