package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.require;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.unreadconsole.client.Moving.Phase;

/** What a writer knows of the move that it follows, and tells its operators. Thread-safe. */
final class Follower {
    /** Shorter than what is left of an announcement, which is as long as a step waits for a silent writer. */
    private static final long LEASE_NANOS = TimeUnit.SECONDS.toNanos(20);

    final AtomicLong missedOnOld = new AtomicLong();
    final AtomicLong missedOnNew = new AtomicLong();
    /** Failed calls that one side may have taken. */
    final AtomicLong unsure = new AtomicLong();

    private final Fleet fresh;
    private final Fleet old;
    private final RecordKeeper keeper;
    private final String id = Fleet.randomId();
    private boolean oldKnowsMove;
    private volatile boolean foreign;
    private volatile long seen;
    private volatile Routing routing = new Routing(Phase.IDLE, Collections.emptyList(), false);
    private volatile long leaseEnds = System.nanoTime();
    private volatile long nextTry = leaseEnds;

    /** Where calls go. */
    static final class Routing {
        final Phase phase;
        /** For each new shard, the number of the old one that has the same lists, or 0. */
        final List<String> shares;
        /** Whether what the old fleet takes for a repeat goes to the new one too. */
        final boolean repeats;

        Routing(Phase phase, List<String> shares, boolean repeats) {
            this.phase = phase;
            this.shares = shares;
            this.repeats = repeats;
        }
    }

    /** The old fleet is null for the service's own code. Fails if the phase cannot be read. */
    Follower(Fleet old, Fleet fresh) {
        this.old = old;
        this.fresh = fresh;
        keeper = new RecordKeeper(fresh.settings.layout, old == null ? "" : old.settings.layout);
        long began = System.nanoTime();
        List<Call> shards = read();
        if (old == null && shards.stream().allMatch(call -> RecordKeeper.held(call).equals("none"))) {
            // Only the new fleet can tell the phase. If that has just lost it, a running writer will put it back.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1500));
            shards = read();
        }
        shards.stream().limit(keeper.published() == 0 ? fresh.servers.size() : 0).forEach(Call::list);
        shards.stream().filter(call -> UnreadException.hasCode(call.reply, "MISMATCH")).forEach(Call::list);
        require(!foreign, "the move into the new fleet is not from this old fleet; check its addresses, key names and "
                + "ring. If it has just lost its data, run unreadctl move status", ErrorKind.MISMATCH);
        renew(began, shards);
        fresh.repeat(this::refresh, 1, 1);
    }

    Routing lastKnown() {
        return routing;
    }

    /** Null if operators may have moved on without this writer. */
    Routing leased() {
        // The process may be paused in the first try.
        for (int tries = 0; tries < 2 && shouldRenew(); tries++) {
            synchronized (this) {
                if (shouldRenew()) {
                    refresh();
                }
            }
        }
        return holdsLease() ? routing : null;
    }

    private boolean holdsLease() {
        return routing.phase == Phase.FINISHED || System.nanoTime() - leaseEnds < 0;
    }

    /** Callers do not queue up to try what has only just failed. */
    private boolean shouldRenew() {
        return !holdsLease() && System.nanoTime() - nextTry >= 0;
    }

    private synchronized void refresh() {
        long began = System.nanoTime();
        renew(began, read());
    }

    /** Reads the phase from both fleets. Gives each shard's answer. */
    private List<Call> read() {
        List<Call> shards = new ArrayList<>(keeper.keep(fresh.servers, "ur:fleet", fresh.writable()));
        List<Call> onOld = old == null ? Collections.emptyList()
                : keeper.keep(old.servers, "ur:move", old.writable() && oldKnowsMove);
        for (Phase named : Phase.values()) {
            if (named.word().equals(keeper.phase())) {
                oldKnowsMove |= keeper.oldWasCopied().equals("yes")
                        || onOld.stream().anyMatch(call -> !call.failed() && !RecordKeeper.held(call).equals("none"));
                boolean unknownToOld = !oldKnowsMove && onOld.stream().noneMatch(Call::failed);
                foreign = named.writesBoth() && (keeper.oldWasCopied().equals("no") || unknownToOld);
                routing = foreign ? routing : new Routing(named, keeper.shares(), keeper.repeats());
            }
        }
        seen = keeper.published();
        shards.addAll(onOld);
        return shards;
    }

    /** A step waits only for writers that are announced, so the lease needs both a reading and an announcement. */
    private void renew(long began, List<Call> shards) {
        boolean announced = fresh.follow(this::announcement) || !fresh.writable();
        announced |= old != null && old.follow(this::announcement);
        if (announced && !shards.stream().allMatch(Call::failed)) {
            leaseEnds = began + LEASE_NANOS;
        }
        // A try that has outlasted the lease was paused, and says nothing of the servers.
        boolean failed = !holdsLease() && System.nanoTime() - began < LEASE_NANOS;
        nextTry = System.nanoTime() + TimeUnit.SECONDS.toNanos(failed ? 1 : 0);
    }

    private String announcement() {
        long onOld = missedOnOld.get();
        return "follower=" + id + " phase=" + routing.phase.word() + " seen=" + seen + " missed="
                + (onOld + missedOnNew.get()) + " missed_old=" + onOld + " unsure=" + unsure
                + (foreign ? " foreign=yes" : "");
    }
}
