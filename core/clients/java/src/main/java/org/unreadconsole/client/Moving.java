package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A service's counters while its fleet is moved: the calls of {@link Unread}, sent to the old fleet, the new one or
 * both, as the phase that operators publish says. Thread-safe.
 *
 * <p>A write that fails on the side that is not read fails no call. It is counted, and a compare finds it.
 */
public final class Moving implements AutoCloseable {
    private final Unread old;
    private final OwnCode own;
    private final Unread fresh;
    private final AtomicLong missedWrites = new AtomicLong();
    private volatile Phase phase = Phase.IDLE;
    /** As phase.lua gives them. */
    private volatile List<String> shares = Collections.emptyList();
    private long published;

    /** Where a move stands. */
    public enum Phase {
        /** Only the old fleet is used. */
        IDLE,
        /** Both are written, and the old one is read. */
        COPYING,
        /** Both are written, and the new one is read. */
        SWITCHED,
        /** Only the new fleet is used. */
        FINISHED;

        private boolean readsNew() {
            return this == SWITCHED || this == FINISHED;
        }

        private String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** An old fleet that the service's own code writes. What it throws is thrown on while that side is read. */
    public interface OwnCode {
        /** Counts the id, unless the list remembers it. */
        Recorded record(String user, String type, String id);

        /** The list's count. */
        long count(String user, String type);

        /** Drops the list's ids and count. */
        void markRead(String user, String type);

        /** Needed only by a service that retracts. */
        default Retracted retract(String user, String type, String id) {
            throw new UnreadException(ErrorKind.UNSUPPORTED, "the service's own code has no retract");
        }
    }

    /** Reads the phase, and fails if the new fleet cannot tell it. */
    public Moving(Unread old, Unread fresh) {
        this(old, null, fresh);
    }

    /** The same. The calls for all of a user's types need {@code types} in the new fleet's settings. */
    public Moving(OwnCode old, Unread fresh) {
        this(null, old, fresh);
    }

    private Moving(Unread old, OwnCode own, Unread fresh) {
        require(old != null || own != null, "the old side is null");
        this.old = old;
        this.own = own;
        this.fresh = fresh;
        List<Call> shards = readPhase();
        shards.stream().filter(shard -> published == 0).forEach(Call::list);
        fresh.fleet.follow(() -> {
            readPhase();
            return "missed=" + missedWrites + " phase=" + phase.word();
        });
        if (old != null) {
            old.fleet.follow(() -> "phase=" + phase.word());
        }
    }

    /** A shard that does not answer, or has lost the phase, changes nothing. */
    private List<Call> readPhase() {
        List<Call> shards = fresh.fleet.readPhases();
        for (Call shard : shards) {
            List<?> reply = shard.failed() ? Collections.emptyList() : shard.list();
            for (Phase named : Phase.values()) {
                if (!reply.isEmpty() && (Long) reply.get(0) > published && named.word().equals(reply.get(1))) {
                    published = (Long) reply.get(0);
                    shares = Bytes.items((String) reply.get(2));
                    phase = named;
                }
            }
        }
        return shards;
    }

    /** The phase as last read. */
    public Phase phase() {
        return phase;
    }

    /** How many writes have failed on the side that was not read. */
    public long missedWrites() {
        return missedWrites.get();
    }

    /** As {@link Unread#record(String, String, String)}. */
    public Recorded record(String user, String type, String id) {
        // The new side may have got only a count, and would then count what the old side knows for a repeat.
        return write(user, () -> old == null ? own.record(user, type, id) : old.record(user, type, id),
                () -> fresh.record(user, type, id), Recorded::isNew);
    }

    /** As {@link Unread#recordMany}. */
    public List<Result<Recorded>> recordMany(List<Message> messages) {
        Phase now = phase;
        List<Result<Recorded>> results = new ArrayList<>(Collections.nCopies(messages.size(), null));
        for (boolean onNew : Arrays.asList(false, true)) {
            List<Integer> positions = new ArrayList<>();
            for (int i = 0; i < messages.size(); i++) {
                if (now.readsNew() == onNew || writesBoth(now, messages.get(i).user)
                        && (!onNew || results.get(i).ok() && results.get(i).value().isNew())) {
                    positions.add(i);
                }
            }
            List<Message> some = positions.stream().map(messages::get).collect(Collectors.toList());
            List<Result<Recorded>> answers = onNew ? fresh.recordMany(some) : old != null ? old.recordMany(some)
                    : some.stream().map(this::recordByOwnCode).collect(Collectors.toList());
            for (int i = 0; i < some.size(); i++) {
                if (now.readsNew() == onNew) {
                    results.set(positions.get(i), answers.get(i));
                } else if (!answers.get(i).ok()) {
                    missedWrites.incrementAndGet();
                }
            }
        }
        return results;
    }

    /** As {@link Unread#count(String, String)}. */
    public long count(String user, String type) {
        return phase.readsNew() ? fresh.count(user, type) : old == null ? own.count(user, type) : old.count(user, type);
    }

    /** As {@link Unread#counts(String)}. */
    public Map<String, Long> counts(String user) {
        Unread side = phase.readsNew() ? fresh : old;
        if (side != null) {
            return side.counts(user);
        }
        Map<String, Long> counts = new TreeMap<>();
        namedTypes().forEach(type -> counts.put(type, own.count(user, type)));
        counts.values().removeIf(count -> count <= 0);
        return counts;
    }

    /** As {@link Unread#contains(String, String, String)}. A service's own code cannot answer it. */
    public boolean contains(String user, String type, String id) {
        Unread side = phase.readsNew() ? fresh : old;
        require(side != null, "the service's own code has no contains", ErrorKind.UNSUPPORTED);
        return side.contains(user, type, id);
    }

    /** As {@link Unread#retract(String, String, String)}. */
    public Retracted retract(String user, String type, String id) {
        return write(user, () -> old == null ? own.retract(user, type, id) : old.retract(user, type, id),
                () -> fresh.retract(user, type, id), result -> true);
    }

    /** As {@link Unread#markRead(String, String)}. */
    public long markRead(String user, String type) {
        return write(user, () -> old == null ? markReadByOwnCode(user, type) : old.markRead(user, type),
                () -> fresh.markRead(user, type), result -> true);
    }

    /** As {@link Unread#markRead(String)}. */
    public long markRead(String user) {
        Supplier<Long> onOld = () -> old != null ? old.markRead(user)
                : namedTypes().stream().mapToLong(type -> markReadByOwnCode(user, type)).sum();
        return write(user, onOld, () -> fresh.markRead(user), result -> true);
    }

    /** By the cap of the side that is read. */
    public String badge(long count) {
        return (phase.readsNew() || old == null ? fresh : old).badge(count);
    }

    /** Closes both clients. */
    @Override
    public void close() {
        fresh.close();
        if (old != null) {
            old.close();
        }
    }

    /** Lists that are the same keys on the same server in both fleets are written once. */
    private boolean writesBoth(Phase now, String user) {
        List<String> shared = shares;
        try {
            return (now == Phase.COPYING || now == Phase.SWITCHED) && (old == null || shared.isEmpty()
                    || Integer.parseInt(shared.get(fresh.fleet.settings.shardOf(user)))
                            != old.fleet.settings.shardOf(user) + 1);
        } catch (UnreadException badName) {
            return false; // The side that is read refuses it.
        }
    }

    private <T> T write(String user, Supplier<T> onOld, Supplier<T> onNew, Predicate<T> passedOn) {
        Phase now = phase;
        boolean both = writesBoth(now, Bytes.ofText(user));
        if (now.readsNew()) {
            if (both) {
                unheeded(onOld);
            }
            return onNew.get();
        }
        T result = onOld.get();
        if (both && passedOn.test(result)) {
            unheeded(onNew);
        }
        return result;
    }

    private void unheeded(Supplier<?> write) {
        try {
            write.get();
        } catch (RuntimeException e) {
            missedWrites.incrementAndGet();
        }
    }

    private Result<Recorded> recordByOwnCode(Message message) {
        try {
            return new Result<>(
                    own.record(Bytes.text(message.user), Bytes.text(message.type), Bytes.text(message.id)), null);
        } catch (RuntimeException e) {
            return new Result<>(null, UnreadException.fromFailure(e, "the service's own code", true));
        }
    }

    private long markReadByOwnCode(String user, String type) {
        long had = own.count(user, type);
        own.markRead(user, type);
        return had;
    }

    private List<String> namedTypes() {
        require(!fresh.fleet.settings.types.isEmpty(),
                "beside the service's own code, a call for every type needs types in the new fleet file",
                ErrorKind.UNSUPPORTED);
        return fresh.fleet.settings.types.stream().map(Bytes::text).collect(Collectors.toList());
    }
}
