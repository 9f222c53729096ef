package org.unreadconsole.client;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The calls that go to one node, a flight at a time. */
final class Pipeline {
    /** Bounds what the server must buffer, and how many outcomes one lost connection leaves unknown. */
    private static final int FLIGHT_BYTES = 128 * 1024;

    final Deque<Call> unsent = new ArrayDeque<>();

    private final Server server;
    private final String node;
    private final Set<Script> missing = EnumSet.noneOf(Script.class);
    private List<Call> flight;
    private Runnable wait;

    Pipeline(Server server, String node) {
        this.server = server;
        this.node = node;
    }

    /** Of the calls whose script the server lacks, the first brings it along for the others. */
    void sendFlight() {
        flight = new ArrayList<>();
        for (int bytes = 0; !unsent.isEmpty() && bytes < FLIGHT_BYTES; ) {
            Call call = unsent.remove();
            call.withSource = missing.remove(call.script);
            bytes += call.size();
            flight.add(call);
        }
        wait = server.send(node, flight);
    }

    void receiveFlight() {
        wait.run();
        UnreadException lost = null;
        for (int i = flight.size() - 1; i >= 0; i--) {
            Call call = flight.get(i);
            if (UnreadException.hasCode(call.reply, "NOSCRIPT")) {
                missing.add(call.script);
                unsent.addFirst(call);
            } else if (UnreadException.hasCode(call.reply, "")) {
                lost = (UnreadException) call.reply;
            }
        }
        // After a timeout, each further flight would only wait as long for the same server.
        if (lost != null && !unsent.isEmpty()) {
            UnreadException notSent = UnreadException.fromFailure(lost.getCause(), node, false);
            unsent.forEach(call -> call.reply = notSent);
            unsent.clear();
        }
    }
}
