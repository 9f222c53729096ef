package org.unreadconsole.client;

import java.util.List;

/** One shard, as Jedis or Lettuce reaches it: a server, a primary among sentinels, or a whole cluster. Thread-safe. */
interface Server {
    /** Sends each call at most once. Running what it returns waits, and gives each call its reply or failure. */
    Runnable send(List<Call> calls);

    /** Whether another server may take over from one that does not answer. */
    boolean failsOver();

    /** Looks again for who serves each slot of a cluster. */
    void refresh();

    /** Closes what this client has opened, and nothing of the service's. */
    void close();

    /** Makes servers with one of the two libraries. Its class is loaded only if that library is there. */
    interface Library {
        /** For a connection of the service's. Null if it is none of this library's. */
        Server borrow(Object connection);

        Server single(FleetFile file, Endpoint endpoint);

        Server cluster(FleetFile file);

        Server sentinel(FleetFile file, String primary);
    }
}
