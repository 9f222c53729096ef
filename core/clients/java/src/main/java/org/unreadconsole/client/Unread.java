package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.require;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A fleet's unread counters. Make one for the process, and share it between threads.
 *
 * <pre>{@code
 * Unread unread = Unread.fromFleetFile("fleet.toml");
 * unread.record("42", "trade", "order-1001", sent);
 * String badge = unread.badge(unread.count("42", "trade"));
 * unread.markRead("42", "trade", newestShown);
 * }</pre>
 *
 * <p>A user, a type or an id is text, a {@code byte[]}, a {@code Long}, an {@code Integer} or a {@code UUID}. All but
 * bytes are stored as the UTF-8 of their {@code toString()}.
 *
 * <p>With the times of events, a timed list gives the same count whatever their order, and however often each comes.
 *
 * <p>Failures throw {@link UnreadException}. After {@link ErrorKind#OUTCOME_UNKNOWN} a write may have been applied. One
 * that has a time, on a timed list, has by then been sent again for as long as retry_for allows; no other is repeated
 * for you.
 */
public final class Unread implements AutoCloseable {
    private final Meter meter = new Meter();
    private final Lazy<Fleet> opening;
    private volatile boolean closed;

    /** Makes a client with other than the usual options. */
    public static final class Builder {
        private boolean lazy;
        private Duration timeout;

        private Builder() {}

        /** The client connects at its first call, so a service can start while its servers are down. */
        public Builder lazy() {
            lazy = true;
            return this;
        }

        /** For {@link #over}: how long to wait for a reply. Otherwise the connection's own applies, up to 2 s. */
        public Builder timeout(Duration longest) {
            require(longest != null && longest.toMillis() > 0 && longest.toMinutes() <= 10,
                    "the timeout must be from 1 ms to 10 minutes");
            timeout = longest;
            return this;
        }

        /** As {@link Unread#fromFleetFile(Path)}. The file is read at once. */
        public Unread fromFleetFile(Path path) {
            require(timeout == null, "a fleet file has its own timeout");
            FleetFile file = FleetFile.read(path);
            return new Unread(meter -> new Fleet(Servers.of(file), file, meter), lazy);
        }

        /** The same. */
        public Unread fromFleetFile(String path) {
            return fromFleetFile(Paths.get(path));
        }

        /** As {@link Unread#over}. */
        public Unread over(Object... shards) {
            Duration longest = timeout;
            Servers.borrowed(longest, shards); // Refuses what is no connection, and sends nothing.
            return new Unread(meter -> new Fleet(Servers.borrowed(longest, shards), null, meter), lazy);
        }
    }

    private Unread(Function<Meter, Fleet> opener, boolean lazy) {
        opening = new Lazy<>(() -> opener.apply(meter));
        if (!lazy) {
            opening.get();
        }
    }

    /** For a client that connects later, or has a timeout of its own. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Connects to the fleet, and asks its servers for the settings that the file leaves out. Uses Jedis if the project
     * has it, and otherwise Lettuce.
     */
    public static Unread fromFleetFile(Path path) {
        return builder().fromFleetFile(path);
    }

    /** As {@link #fromFleetFile(Path)}. */
    public static Unread fromFleetFile(String path) {
        return fromFleetFile(Paths.get(path));
    }

    /**
     * Uses the service's own connection to a published fleet, which stays open.
     *
     * @param shards one connection, or one for each shard in order. From Jedis: a pool, such as {@code JedisPool} or
     *     {@code JedisSentinelPool}, or a {@code UnifiedJedis}, such as {@code JedisCluster}. From Lettuce: a
     *     {@code RedisClient}, a {@code RedisClusterClient}, or a stateful connection with any codec. The type is
     *     {@code Object} so that a project needs only one of the two libraries.
     */
    public static Unread over(Object... shards) {
        return builder().over(shards);
    }

    /** Counts the id, unless the list remembers it. */
    public Recorded record(Object user, Object type, Object id) {
        return record(user, type, id, null);
    }

    /** The same for a message that was sent at that time. It is stale if a read or a retraction covers that. */
    public Recorded record(Object user, Object type, Object id, Instant at) {
        return Lists.recorded(Lists.ask(fleet(), Script.RECORD, user, type, id(id), Message.timeOf(at)));
    }

    /** Pipelines the messages to all their servers at once. Each gets its own result, in the same order. */
    public List<Result<Recorded>> recordMany(List<Message> messages) {
        return Lists.writeMany(fleet(), Script.RECORD, messages, Lists::recorded);
    }

    /** The list's count. It can pass the cap, except in the packed scheme. */
    public long count(Object user, Object type) {
        return (Long) Lists.ask(fleet(), Script.COUNT, user, type);
    }

    /** All of the user's counts by type, without the empty lists. */
    public Map<String, Long> counts(Object user) {
        return countsMany(Collections.singletonList(user)).get(0).value();
    }

    /** The same for many users, in one round trip to each server. */
    public List<Result<Map<String, Long>>> countsMany(List<?> users) {
        return Lists.countsMany(fleet(), users);
    }

    /** The sum of the user's counts. */
    public long total(Object user) {
        return counts(user).values().stream().mapToLong(Long::longValue).sum();
    }

    /** Whether the id would be taken for a repeat. */
    public boolean contains(Object user, Object type, Object id) {
        return (Long) Lists.ask(fleet(), Script.CONTAINS, user, type, id(id)) == 1;
    }

    /** Takes a message back. A timed list remembers that, also if the message has yet to come. */
    public Retracted retract(Object user, Object type, Object id) {
        return retract(user, type, id, null);
    }

    /** The same for a retraction of that time, which in a timed list leaves a later message. */
    public Retracted retract(Object user, Object type, Object id, Instant at) {
        return Lists.retracted(Lists.ask(fleet(), Script.RETRACT, user, type, id(id), Message.timeOf(at)));
    }

    /** Like {@link #recordMany}. */
    public List<Result<Retracted>> retractMany(List<Message> messages) {
        return Lists.writeMany(fleet(), Script.RETRACT, messages, Lists::retracted);
    }

    /** Drops the list's messages, and gives how many it had. */
    public long markRead(Object user, Object type) {
        return markRead(user, type, null);
    }

    /** The same, but a timed list keeps those after that time. */
    public long markRead(Object user, Object type, Instant upTo) {
        return (Long) Lists.ask(fleet(), Script.READ, user, type, Message.timeOf(upTo));
    }

    /** Marks every type read, and gives the sum of their counts. */
    public long markRead(Object user) {
        return markAllRead(user, null);
    }

    /** Marks every type read up to that time, also those that the user has yet to get. */
    public long markRead(Object user, Instant upTo) {
        require(upTo != null, "the time is null");
        return markAllRead(user, upTo);
    }

    long markAllRead(Object user, Instant upTo) {
        return Lists.writeUser(fleet(), Script.READ, user, Message.timeOf(upTo)).stream()
                .mapToLong(Long.class::cast).sum();
    }

    /** Removes the user's lists, markers and pin. */
    public void erase(Object user) {
        Lists.writeUser(fleet(), Script.ERASE, user);
    }

    /** Such as "7" or "99+". */
    public String badge(long count) {
        int cap = fleet().settings.cap;
        return count < cap ? Long.toString(count) : cap - 1 + "+";
    }

    /** What it has counted of its calls, as it announces that. */
    public Stats stats() {
        return meter.stats();
    }

    /** Withdraws this writer's announcement, and closes the connections that it made. */
    @Override
    public void close() {
        closed = true;
        if (isConnected()) {
            opening.peek().close();
        }
    }

    boolean isConnected() {
        return opening.peek() != null;
    }

    Fleet fleet() {
        require(!closed, "the client is closed");
        Fleet fleet = opening.get();
        if (closed) {
            close(); // It was closed while it connected.
        }
        return fleet;
    }

    private String id(Object id) {
        return fleet().settings.id(Bytes.ofName(id));
    }
}
