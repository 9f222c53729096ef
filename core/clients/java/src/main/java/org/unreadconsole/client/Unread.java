package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.require;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A fleet's unread counters. Make one for the process, and share it between threads.
 *
 * <pre>{@code
 * Unread unread = Unread.fromFleetFile("fleet.toml");
 * unread.record("42", "trade", "order-1001");
 * String badge = unread.badge(unread.count("42", "trade"));
 * unread.markRead("42", "trade");
 * }</pre>
 *
 * <p>A user, a type or an id is text, a {@code byte[]}, a {@code Long}, an {@code Integer} or a {@code UUID}. All but
 * bytes are stored as the UTF-8 of their {@code toString()}.
 *
 * <p>Failures throw {@link UnreadException}. After {@link ErrorKind#OUTCOME_UNKNOWN} a write may have been applied, and
 * it is not repeated for you.
 */
public final class Unread implements AutoCloseable {
    /** About half a millisecond of a server's time. */
    private static final int MESSAGES_PER_CALL = 48;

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
            return new Unread(() -> new Fleet(Servers.of(file), file), lazy);
        }

        /** The same. */
        public Unread fromFleetFile(String path) {
            return fromFleetFile(Paths.get(path));
        }

        /** As {@link Unread#over}. */
        public Unread over(Object... shards) {
            Duration longest = timeout;
            Servers.borrowed(longest, shards); // Refuses what is no connection, and sends nothing.
            return new Unread(() -> new Fleet(Servers.borrowed(longest, shards), null), lazy);
        }
    }

    private Unread(Supplier<Fleet> opener, boolean lazy) {
        opening = new Lazy<>(opener);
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
        return recorded(ask(Script.RECORD, user, type, id(id), ""));
    }

    /** Pipelines the messages to all their servers at once. Each gets its own result, in the same order. */
    public List<Result<Recorded>> recordMany(List<Message> messages) {
        Fleet fleet = fleet();
        List<Result<Recorded>> results = new ArrayList<>(messages.size());
        Map<Integer, Set<String>> types = new HashMap<>();
        for (Message message : messages) {
            try {
                require(message != null, "a message is null");
                fleet.settings.id(message.id);
                String type = fleet.settings.type(message.type);
                types.computeIfAbsent(fleet.place(Script.RECORD, message.user), shard -> new HashSet<>()).add(type);
                results.add(null);
            } catch (UnreadException e) {
                results.add(new Result<>(null, e));
            }
        }
        fleet.prepare(types);

        List<Call> calls = new ArrayList<>();
        Map<Call, List<Integer>> positions = new HashMap<>();
        Map<Object, Call> filling = new HashMap<>();
        int position = 0;
        for (Message message : messages) {
            if (results.get(position) == null) {
                int shard = fleet.settings.shardOf(message.user);
                Object place = fleet.keepsUsersApart ? message.user : shard;
                Call call = filling.get(place);
                if (call == null || positions.get(call).size() == MESSAGES_PER_CALL) {
                    call = fleet.emptyCall(Script.RECORD, shard);
                    filling.put(place, call);
                    positions.put(call, new ArrayList<>());
                    calls.add(call);
                }
                addList(call, message.user, message.type, fleet.settings.id(message.id), message.time);
                positions.get(call).add(position);
            }
            position++;
        }
        for (Call call : fleet.run(calls)) {
            for (int i = 0; i < positions.get(call).size(); i++) {
                Object reply = call.replyOf(i);
                results.set(positions.get(call).get(i), reply instanceof UnreadException
                        ? new Result<>(null, (UnreadException) reply) : new Result<>(recorded(reply), null));
            }
        }
        return results;
    }

    /** The list's count. It can pass the cap, except in the packed scheme. */
    public long count(Object user, Object type) {
        return (Long) ask(Script.COUNT, user, type);
    }

    /** All of the user's counts by type, without the empty lists. */
    public Map<String, Long> counts(Object user) {
        List<?> reply = askOfEveryType(Script.COUNTS, Bytes.ofName(user));
        Map<String, Long> counts = new TreeMap<>();
        for (int i = 0; i < reply.size(); i += 2) {
            counts.merge(Bytes.text((String) reply.get(i)), (Long) reply.get(i + 1), Math::max);
        }
        return counts;
    }

    /** Whether the id would be taken for a repeat. */
    public boolean contains(Object user, Object type, Object id) {
        return (Long) ask(Script.CONTAINS, user, type, id(id)) == 1;
    }

    /** Takes a message back. A list in a Bloom filter cannot, and a packed one at the cap keeps its count. */
    public Retracted retract(Object user, Object type, Object id) {
        List<?> reply = (List<?>) ask(Script.RETRACT, user, type, id(id));
        return new Retracted((Long) reply.get(0) == 1, (Long) reply.get(1));
    }

    /** Drops the list's ids and count, and gives the count that it had. */
    public long markRead(Object user, Object type) {
        return (Long) ask(Script.READ, user, type);
    }

    /** Marks every type read, and gives the sum of their counts. */
    public long markRead(Object user) {
        return askOfEveryType(Script.READ, Bytes.ofName(user)).stream().mapToLong(count -> (Long) count).sum();
    }

    /** Such as "7" or "99+". */
    public String badge(long count) {
        int cap = fleet().settings.cap;
        return count < cap ? Long.toString(count) : cap - 1 + "+";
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

    private void addList(Call call, String user, String type, String... more) {
        call.keys.addAll(opening.peek().settings.keys(user, type));
        call.arguments.add(type);
        Collections.addAll(call.arguments, more);
    }

    private Object ask(Script script, Object user, Object type, String... more) {
        Fleet fleet = fleet();
        String name = Bytes.ofName(user);
        String known = fleet.settings.type(Bytes.ofName(type));
        int shard = fleet.place(script, name);
        if (script == Script.RECORD) {
            fleet.prepare(Collections.singletonMap(shard, Collections.singleton(known)));
        }
        Call call = fleet.emptyCall(script, shard);
        addList(call, name, known, more);
        fleet.run(Collections.singletonList(call));
        return Call.value(call.replyOf(0));
    }

    /** Gives the calls' replies, joined. */
    private List<?> askOfTypes(Script script, int shard, String user, List<String> types) {
        List<Call> calls = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            if (i % (Settings.MOST_TYPES + 1) == 0) {
                calls.add(fleet().emptyCall(script, shard));
            }
            addList(calls.get(calls.size() - 1), user, types.get(i));
        }
        return fleet().run(calls).stream().flatMap(call -> call.list().stream()).map(Call::value)
                .collect(Collectors.toList());
    }

    /** The type "" stands for the other types in the user's packed value. */
    private List<?> askOfEveryType(Script script, String user) {
        Fleet fleet = fleet();
        int shard = fleet.place(script, user);
        List<String> types = fleet.register == null ? new ArrayList<>(fleet.settings.types)
                : fleet.register.of(shard, fleet.retryMillis());
        if (types.size() > Settings.MOST_TYPES) {
            List<?> keys = askOfTypes(Script.HAS_KEYS, shard, user, types);
            types = IntStream.range(0, keys.size()).filter(i -> (Long) keys.get(i) > 0).mapToObj(types::get)
                    .collect(Collectors.toCollection(ArrayList::new));
        }
        if (fleet.register != null || script == Script.READ) {
            types.add("");
        }
        return askOfTypes(script, shard, user, types);
    }

    private static Recorded recorded(Object reply) {
        if (reply instanceof Long) {
            return new Recorded((Long) reply > 0, Math.abs((Long) reply), false);
        }
        long state = (Long) ((List<?>) reply).get(0);
        return new Recorded(state == 1, (Long) ((List<?>) reply).get(1), state == -1);
    }
}
