/* --gdb: serves one GDB at a time, on the loopback address alone. */
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/front/common.h"
#include "app/report.h"
#include "debug/gdb.h"
#include "support/bits.h"

/* A signal that comes just before a wait does not end it, so no wait is longer than this. */
enum { WAIT_MILLISECONDS = 200 };

typedef struct {
    Debugger *debugger;
    int listener;
    bool is_finished;
} Server;

static bool is_finished(Server *server)
{
    server->is_finished |= front_take_signal() != 0;
    return server->is_finished;
}

static bool is_ready(int descriptor, short events, bool waits)
{
    return poll(&(struct pollfd){.fd = descriptor, .events = events}, 1,
                waits ? WAIT_MILLISECONDS : 0) > 0;
}

static bool may_retry(void)
{
    return errno == EINTR || errno == EAGAIN;
}

/* Returns the socket, or -1, and sets `port` to the one that it has. */
static int listen_on(unsigned *port)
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
        report("--gdb: cannot listen on port %u: %s", *port, strerror(errno));
        if (listener >= 0) {
            close(listener);
        }
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

/* Both return false if the connection is lost. */
static bool send_all(Server *server, int connection, Buffer *output)
{
    for (size_t sent = 0; sent < output->size;) {
        ssize_t size = send(connection, output->bytes + sent, output->size - sent, MSG_NOSIGNAL);
        if (size < 0 && (!may_retry() || is_finished(server))) {
            return false;
        }
        if (size < 0) {
            is_ready(connection, POLLOUT, true);
        }
        sent += (size_t)MAX(size, 0);
    }
    bool is_whole = !output->failed;
    buffer_truncate(output, 0);
    return is_whole;
}

static bool receive_some(int connection, GdbStub *stub)
{
    uint8_t bytes[4096];
    ssize_t size = recv(connection, bytes, sizeof bytes, 0);
    if (size > 0) {
        gdb_receive(stub, bytes, (size_t)size);
    }
    return size > 0 || (size < 0 && may_retry());
}

static void converse(Server *server, int connection, GdbStub *stub)
{
    while (send_all(server, connection, gdb_output(stub)) && gdb_state(stub) == GDB_CONNECTED &&
           !is_finished(server)) {
        bool is_running = debugger_is_running(server->debugger);
        if (is_ready(connection, POLLIN, !is_running) && !receive_some(connection, stub)) {
            report("the connection to GDB was lost; waiting for another");
            return;
        }
        if (is_running) {
            gdb_advance(stub);
        }
    }
}

static void serve(Server *server, int connection)
{
    GdbStub *stub = gdb_create(server->debugger);
    setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (stub && fcntl(connection, F_SETFL, O_NONBLOCK) == 0) {
        converse(server, connection, stub);
    }
    GdbState state = stub ? gdb_state(stub) : GDB_CONNECTED;
    gdb_destroy(stub);
    close(connection);
    server->is_finished |= state == GDB_FINISHED || debugger_wants_quit(server->debugger);
    if (state == GDB_DETACHED) {
        debugger_resume(server->debugger);
    }
}

/* After a detach, the program runs until it stops by itself or GDB comes back. */
static void run_alone(Server *server)
{
    debugger_advance(server->debugger, &(ArcLimits){0});
    server->is_finished |= !debugger_is_running(server->debugger);
}

int front_gdb(Debugger *debugger, unsigned port)
{
    if (!front_start(debugger)) {
        return STATUS_FAILURE;
    }
    Server server = {.debugger = debugger, .listener = listen_on(&port)};
    if (server.listener < 0) {
        return STATUS_FAILURE;
    }
    report("waiting for GDB: target remote 127.0.0.1:%u", port);
    while (!is_finished(&server)) {
        bool is_running = debugger_is_running(debugger);
        int connection = is_ready(server.listener, POLLIN, !is_running)
                             ? accept(server.listener, NULL, NULL)
                             : -1;
        if (connection >= 0) {
            serve(&server, connection);
        } else if (is_running) {
            run_alone(&server);
        }
    }
    close(server.listener);
    return front_finish(debugger, STATUS_SUCCESS);
}
