/* --gdb: serves one GDB at a time, on the loopback address alone. */

#include "app/cli/report.h"
#include "app/console/front.h"
#include "debug/gdb/gdb.h"
#include "host/socket.h"

/* A signal that comes just before a wait does not end it, so no wait is longer than this. */
enum { WAIT_MILLISECONDS = 200 };

typedef struct {
    Debugger *debugger;
    Socket listener;
    bool is_finished;
} Server;

static bool is_finished(Server *server)
{
    server->is_finished |= signals_take() != 0;
    return server->is_finished;
}

/* Returns false if the connection is lost. */
static bool send_all(Server *server, Socket connection, Buffer *output)
{
    for (size_t sent = 0; sent < output->size;) {
        long size =
            socket_send(connection, output->bytes + sent, output->size - sent, WAIT_MILLISECONDS);
        if (size < 0 || (size == 0 && is_finished(server))) {
            return false;
        }
        sent += (size_t)size;
    }
    bool is_whole = !output->failed;
    buffer_truncate(output, 0);
    return is_whole;
}

static void converse(Server *server, Socket connection, GdbStub *stub)
{
    while (send_all(server, connection, gdb_output(stub)) && gdb_state(stub) == GDB_CONNECTED &&
           !is_finished(server)) {
        bool is_running = debugger_is_running(server->debugger);
        uint8_t bytes[4096];
        long size =
            socket_receive(connection, bytes, sizeof bytes, is_running ? 0 : WAIT_MILLISECONDS);
        if (size < 0) {
            report("the connection to GDB was lost; waiting for another");
            return;
        }
        gdb_receive(stub, bytes, (size_t)size);
        if (is_running) {
            gdb_advance(stub);
        }
    }
}

static void serve(Server *server, Socket connection)
{
    GdbStub *stub = gdb_create(server->debugger);
    if (stub) {
        converse(server, connection, stub);
    }
    GdbState state = stub ? gdb_state(stub) : GDB_CONNECTED;
    gdb_destroy(stub);
    socket_close(connection);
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

int front_gdb(Session *session, unsigned port)
{
    Debugger *debugger = session->tools.debugger;

    ArcError error;
    Server server = {.debugger = debugger, .listener = socket_listen(&port, &error)};
    if (server.listener == NO_SOCKET) {
        report("--gdb: %s", error.message);
        return STATUS_FAILURE;
    }
    if (!front_start(session)) {
        socket_close(server.listener);
        return STATUS_FAILURE;
    }
    report("waiting for GDB: target remote 127.0.0.1:%u", port);
    while (!is_finished(&server)) {
        bool is_running = debugger_is_running(debugger);
        Socket connection = socket_accept(server.listener, is_running ? 0 : WAIT_MILLISECONDS);
        if (connection != NO_SOCKET) {
            serve(&server, connection);
        } else if (is_running) {
            run_alone(&server);
        }
    }
    socket_close(server.listener);
    return front_finish(debugger, STATUS_SUCCESS);
}
