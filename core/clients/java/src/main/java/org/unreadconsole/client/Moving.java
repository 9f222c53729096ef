package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.require;

import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.unreadconsole.client.Follower.Routing;

/**
 * A service's counters while its fleet is moved: the calls of {@link Unread}, sent to the old fleet, the new one or
 * both, as the phase that operators publish says. Thread-safe.
 *
 * <p>A write that fails on the side that is not read fails no call. It is counted, and a compare finds it.
 */
public final class Moving implements AutoCloseable {
    private static final String NO_LEASE =
            "no server has told the phase of the move for 20 seconds, so the write might reach only a retired fleet";

    private final Unread old;
    private final OwnCode own;
    private final Unread fresh;
    private final Lazy<Follower> following;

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

        boolean writesBoth() {
            return this == COPYING || this == SWITCHED;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * An old fleet that the service's own code writes. It is not given the events' times. What it throws is thrown
     * on while that side is read.
     */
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

        /** Those in which the user has anything unread. Needed only if the new fleet's settings name no types. */
        default List<String> types(String user) {
            throw new UnreadException(ErrorKind.UNSUPPORTED,
                    "beside the service's own code, a call for every type needs types in the new fleet file");
        }
    }

    /** Reads the phase, and fails if the new fleet cannot tell it. If a client has yet to connect, that waits too. */
    public Moving(Unread old, Unread fresh) {
        this(old, null, fresh);
    }

    /** The same. The calls for all of a user's types need {@code types} in the new fleet's settings or in old. */
    public Moving(OwnCode old, Unread fresh) {
        this(null, old, fresh);
    }

    private Moving(Unread old, OwnCode own, Unread fresh) {
        require(old != null || own != null, "the old side is null");
        this.old = old;
        this.own = own;
        this.fresh = fresh;
        following = new Lazy<>(() -> new Follower(old == null ? null : old.fleet(), fresh.fleet()));
        if (fresh.isConnected() && (old == null || old.isConnected())) {
            following.get();
        }
    }

    /** The phase as last read. */
    public Phase phase() {
        return following.get().lastKnown().phase;
    }

    /** How many writes have failed on the side that was not read. */
    public long missedWrites() {
        Follower follower = following.peek();
        return follower == null ? 0 : follower.missedOnOld.get() + follower.missedOnNew.get();
    }

    /** As {@link Unread#record(Object, Object, Object)}. */
    public Recorded record(Object user, Object type, Object id) {
        return record(user, type, id, null);
    }

    /** As {@link Unread#record(Object, Object, Object, Instant)}. */
    public Recorded record(Object user, Object type, Object id, Instant at) {
        return writeOne(user, at, () -> old == null ? own.record(text(user), text(type), text(id))
                : old.record(user, type, id, at),
                () -> fresh.record(user, type, id, at));
    }

    /** As {@link Unread#recordMany}. */
    public List<Result<Recorded>> recordMany(List<Message> messages) {
        return writeMany(messages, Unread::recordMany,
                one -> own.record(Bytes.text(one.user), Bytes.text(one.type), Bytes.text(one.id)));
    }

    /** As {@link Unread#count(Object, Object)}. */
    public long count(Object user, Object type) {
        return readsNew() ? fresh.count(user, type)
                : old == null ? own.count(text(user), text(type)) : old.count(user, type);
    }

    /** As {@link Unread#counts(Object)}. */
    public Map<String, Long> counts(Object user) {
        Unread side = readsNew() ? fresh : old;
        if (side != null) {
            return side.counts(user);
        }
        Map<String, Long> counts = new TreeMap<>();
        typesOf(user).forEach(type -> counts.put(type, own.count(text(user), text(type))));
        counts.values().removeIf(count -> count <= 0);
        return counts;
    }

    /** As {@link Unread#countsMany}. */
    public List<Result<Map<String, Long>>> countsMany(List<?> users) {
        Unread side = readsNew() ? fresh : old;
        return side != null ? side.countsMany(users)
                : users.stream().map(user -> WriteAttempt.of(() -> counts(user)).asResult())
                        .collect(Collectors.toList());
    }

    /** As {@link Unread#total}. */
    public long total(Object user) {
        return counts(user).values().stream().mapToLong(Long::longValue).sum();
    }

    /** As {@link Unread#contains(Object, Object, Object)}. A service's own code cannot answer it. */
    public boolean contains(Object user, Object type, Object id) {
        Unread side = readsNew() ? fresh : old;
        require(side != null, "the service's own code has no contains", ErrorKind.UNSUPPORTED);
        return side.contains(user, type, id);
    }

    /** As {@link Unread#retract(Object, Object, Object)}. */
    public Retracted retract(Object user, Object type, Object id) {
        return retract(user, type, id, null);
    }

    /** As {@link Unread#retract(Object, Object, Object, Instant)}. */
    public Retracted retract(Object user, Object type, Object id, Instant at) {
        return writeOne(user, at, () -> old == null ? own.retract(text(user), text(type), text(id))
                : old.retract(user, type, id, at),
                () -> fresh.retract(user, type, id, at));
    }

    /** As {@link Unread#retractMany}. */
    public List<Result<Retracted>> retractMany(List<Message> messages) {
        return writeMany(messages, Unread::retractMany,
                one -> own.retract(Bytes.text(one.user), Bytes.text(one.type), Bytes.text(one.id)));
    }

    /** As {@link Unread#markRead(Object, Object)}. */
    public long markRead(Object user, Object type) {
        return markRead(user, type, null);
    }

    /** As {@link Unread#markRead(Object, Object, Instant)}. */
    public long markRead(Object user, Object type, Instant upTo) {
        return writeOne(user, upTo, () -> old == null ? markReadByOwnCode(user, type) : old.markRead(user, type, upTo),
                () -> fresh.markRead(user, type, upTo));
    }

    /** As {@link Unread#markRead(Object)}. */
    public long markRead(Object user) {
        return markAllRead(user, null);
    }

    /** As {@link Unread#markRead(Object, Instant)}. */
    public long markRead(Object user, Instant upTo) {
        require(upTo != null, "the time is null");
        return markAllRead(user, upTo);
    }

    /** As {@link Unread#erase}. A service's own code has every type marked read. */
    public void erase(Object user) {
        Function<Unread, Long> eraseIn = side -> {
            side.erase(user);
            return 0L;
        };
        writeOne(user, null, () -> old == null ? markAllReadByOwnCode(user) : eraseIn.apply(old),
                () -> eraseIn.apply(fresh));
    }

    /** By the cap of the side that is read. */
    public String badge(long count) {
        return (phase().readsNew() || old == null ? fresh : old).badge(count);
    }

    /** Those of the side that is read, or beside the service's own code, of the new one. */
    public Stats stats() {
        return (old == null || !old.isConnected() || phase().readsNew() ? fresh : old).stats();
    }

    /** Closes both clients. */
    @Override
    public void close() {
        fresh.close();
        if (old != null) {
            old.close();
        }
    }

    private boolean readsNew() {
        following.get().leased();
        return phase().readsNew();
    }

    /** Whether the user's lists are the same keys on the same server in both fleets, and so are written once. */
    private boolean shared(Routing routing, String user) {
        try {
            return old != null && !routing.shares.isEmpty() && old.fleet().settings.shardOf(user) + 1
                    == Integer.parseInt(routing.shares.get(fresh.fleet().settings.shardOf(user)));
        } catch (UnreadException badName) {
            return false; // Each side refuses it.
        }
    }

    private long markAllRead(Object user, Instant upTo) {
        return writeOne(user, upTo, () -> old == null ? markAllReadByOwnCode(user) : old.markAllRead(user, upTo),
                () -> fresh.markAllRead(user, upTo));
    }

    private <T> T writeOne(Object user, Instant time, Supplier<T> onOld, Supplier<T> onNew) {
        return write(Collections.singletonList(user), Bytes::ofName, one -> time != null,
                one -> Collections.singletonList(WriteAttempt.of(onOld)),
                one -> Collections.singletonList(WriteAttempt.of(onNew))).get(0).get();
    }

    private <T> List<Result<T>> writeMany(List<Message> messages,
            BiFunction<Unread, List<Message>, List<Result<T>>> byClient, Function<Message, T> byOwnCode) {
        BiFunction<Unread, List<Message>, List<WriteAttempt<T>>> on = (side, some) -> side == null
                ? some.stream().map(one -> WriteAttempt.of(() -> byOwnCode.apply(one))).collect(Collectors.toList())
                : byClient.apply(side, some).stream().map(result -> WriteAttempt.of(result::value))
                        .collect(Collectors.toList());
        List<WriteAttempt<T>> outcomes = write(messages, one -> one.user, one -> one != null && !one.time.isEmpty(),
                some -> on.apply(old, some), some -> on.apply(fresh, some));
        return outcomes.stream().map(WriteAttempt::asResult).collect(Collectors.toList());
    }

    /** Looks at the phase again after each side, since a process can be paused anywhere, and for a whole move. */
    private <W, T> List<WriteAttempt<T>> write(List<W> writes, Function<W, String> userOf, Predicate<W> dated,
            Function<List<W>, List<WriteAttempt<T>>> onOld, Function<List<W>, List<WriteAttempt<T>>> onNew) {
        Follower follower = following.get();
        Routing first = follower.leased();
        if (first == null) {
            return Collections.nCopies(writes.size(),
                    new WriteAttempt<>(null, new UnreadException(ErrorKind.UNREACHABLE, NO_LEASE)));
        }
        Map<Integer, WriteAttempt<T>> olds = writeSome(writes, onOld, i -> first.phase != Phase.FINISHED
                && !(first.phase.readsNew() && shared(first, userOf.apply(writes.get(i)))));
        Routing second = follower.leased();
        Map<Integer, WriteAttempt<T>> news = writeSome(writes, onNew, i -> second != null
                && (!olds.containsKey(i) || goesToNew(second, userOf.apply(writes.get(i)), olds.get(i))));
        Routing last = second == null ? null : follower.leased();
        return IntStream.range(0, writes.size())
                .mapToObj(i -> settle(last, olds.get(i), news.get(i), dated.test(writes.get(i))))
                .collect(Collectors.toList());
    }

    private static <W, T> Map<Integer, WriteAttempt<T>> writeSome(
            List<W> writes, Function<List<W>, List<WriteAttempt<T>>> side, IntPredicate wanted) {
        List<Integer> positions = IntStream.range(0, writes.size()).filter(wanted).boxed().collect(Collectors.toList());
        Map<Integer, WriteAttempt<T>> outcomes = new HashMap<>();
        if (!positions.isEmpty()) {
            side.apply(positions.stream().map(writes::get).collect(Collectors.toList()))
                    .forEach(outcome -> outcomes.put(positions.get(outcomes.size()), outcome));
        }
        return outcomes;
    }

    private boolean goesToNew(Routing routing, String user, WriteAttempt<?> onOld) {
        // Where the new side has got only counts, it would count what the old side knows for a repeat.
        boolean heldBack = onOld.failure != null || onOld.value instanceof Recorded && !onOld.changed()
                && !routing.repeats;
        return routing.phase != Phase.IDLE && !shared(routing, user) && (routing.phase.readsNew() || !heldBack);
    }

    /**
     * Picks the caller's answer, and counts what may have left the sides apart. Null is a side left unwritten. A dated
     * write can change a timed list without a sign in its result.
     */
    private <T> WriteAttempt<T> settle(Routing routing, WriteAttempt<T> onOld, WriteAttempt<T> onNew, boolean dated) {
        Follower follower = following.get();
        if (routing == null) {
            follower.unsure.incrementAndGet();
            return new WriteAttempt<>(null, new UnreadException(ErrorKind.OUTCOME_UNKNOWN, NO_LEASE));
        }
        boolean fromNew = onOld == null || onNew != null && routing.phase.readsNew();
        WriteAttempt<T> answer = fromNew ? onNew : onOld;
        WriteAttempt<T> other = fromNew ? onOld : onNew;
        if (routing.phase.writesBoth() && answer.failure != null) {
            if (answer.mayHaveLanded() || other != null && other.mayHaveLanded()) {
                follower.unsure.incrementAndGet();
            }
        } else if (routing.phase.writesBoth() && other != null && other.failure != null
                && (dated || answer.changed())) {
            (fromNew ? follower.missedOnOld : follower.missedOnNew).incrementAndGet();
        }
        return answer;
    }

    private static String text(Object name) {
        return name instanceof String ? (String) name : Bytes.text(Bytes.ofName(name));
    }

    private long markAllReadByOwnCode(Object user) {
        return typesOf(user).stream().mapToLong(type -> markReadByOwnCode(user, type)).sum();
    }

    private long markReadByOwnCode(Object user, Object type) {
        long had = own.count(text(user), text(type));
        own.markRead(text(user), text(type));
        return had;
    }

    private List<String> typesOf(Object user) {
        if (fresh.fleet().settings.types.isEmpty()) {
            return own.types(text(user));
        }
        return fresh.fleet().settings.types.stream().map(Bytes::text).collect(Collectors.toList());
    }
}
