package org.unreadconsole.client;

import java.lang.reflect.Field;
import java.time.Duration;
import java.util.List;

/** One shard, as Jedis or Lettuce reaches it: a server, a primary among sentinels, or a whole cluster. Thread-safe. */
interface Server {
    /** Of a service's own connection, unless a timeout is given. */
    int LONGEST_BORROWED_MILLIS = 2000;

    /** The name of the node to which that call goes. */
    String nodeOf(Call call);

    /** Sends each call at most once. Running what it returns waits, and gives each call its reply or failure. */
    Runnable send(String node, List<Call> calls);

    /** Whether another server may take over from one that does not answer. */
    boolean failsOver();

    /** Looks again for who serves each slot of a cluster. */
    void refresh();

    /** From now on no connection is made, since the service may have shut its own client down. */
    default void stopConnecting() {}

    /** Closes what this client has opened, and nothing of the service's. */
    void close();

    /** Makes servers with one of the two libraries. Its class is loaded only if that library is there. */
    interface Library {
        /** For a connection of the service's. Null if it is none of this library's. A timeout may be null. */
        Server borrow(Object connection, Duration timeout);

        Server single(FleetFile file, Endpoint endpoint);

        Server cluster(FleetFile file);

        Server sentinel(FleetFile file, String primary);

        /** For what no method gives in every version of a library. */
        static Object field(Class<?> owner, String name, Object object) {
            try {
                Field field = owner.getDeclaredField(name);
                field.setAccessible(true);
                return field.get(object);
            } catch (ReflectiveOperationException | RuntimeException e) {
                throw new UnreadException(ErrorKind.UNSUPPORTED,
                        "over() cannot use this version's " + owner.getSimpleName() + "; use a fleet file");
            }
        }
    }
}
