package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** The types of a fleet that has none configured, from the registers that types.lua keeps. Thread-safe. */
final class TypeRegister {
    private static final int MOST_TYPES = 10_000;
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);
    private static final long SCAN_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Servers servers;
    private final boolean writable;
    private final List<String> scanArguments;
    private final List<Copy> copies = new ArrayList<>();
    /** Those that this client has written or found, and so puts on every shard. */
    private final Set<String> own = ConcurrentHashMap.newKeySet();
    private final Set<String> all = ConcurrentHashMap.newKeySet();

    /** What is known of one shard's register. */
    private static final class Copy {
        private final Set<String> offered = ConcurrentHashMap.newKeySet();
        private volatile Set<String> stored = Collections.emptySet();
        private volatile String stamp = "";
        private volatile String position = "";
        private volatile long asked;
        private volatile boolean complete;
        private volatile boolean full;
        private volatile UnreadException failure;
    }

    TypeRegister(Servers servers, boolean writable, List<String> scanArguments) {
        this.servers = servers;
        this.writable = writable;
        this.scanArguments = scanArguments;
        while (copies.size() < servers.size()) {
            copies.add(new Copy());
        }
    }

    /** Before each shard gets messages of those types. If this fails, {@link #refresh} tries again. */
    void note(Map<Integer, Set<String>> types) {
        List<Integer> lacking = new ArrayList<>();
        types.forEach((shard, names) -> {
            Copy copy = copies.get(shard);
            if (own.size() <= MOST_TYPES && !copy.offered.containsAll(names)) {
                keep(names);
                copy.offered.addAll(names);
                if (!copy.stored.containsAll(names)) {
                    lacking.add(shard);
                }
            }
        });
        if (!lacking.isEmpty()) {
            ask(lacking, "add", 100);
        }
    }

    /** Has at least the types of all lists on that shard. */
    List<String> of(int shard, long retryMillis) {
        Copy copy = copies.get(shard);
        long began = System.nanoTime();
        if (copy.complete && began - copy.asked > FRESH_NANOS) {
            ask(Collections.singleton(shard), "add", retryMillis);
            Call.value(copy.failure);
        }
        while (!copy.complete && !copy.full) {
            boolean scanned = refresh(Collections.singleton(shard));
            Call.value(copy.failure);
            if (!copy.complete && !copy.full) {
                require(System.nanoTime() - began < PATIENCE_NANOS && !Thread.currentThread().isInterrupted(),
                        "the servers' keys are still being scanned for their types; try again, or configure types",
                        ErrorKind.UNREACHABLE);
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(scanned ? 0 : 50));
            }
        }
        require(!copy.full, "the fleet has more than 10,000 types; name the type, or configure types",
                ErrorKind.UNSUPPORTED);
        return new ArrayList<>(all);
    }

    /** Reads the registers, and scans for a moment where it is given a turn. Gives whether it was. */
    boolean refresh(Collection<Integer> shards) {
        Map<Integer, String> turns = ask(shards, "scan", 100);
        List<Integer> scanned = new ArrayList<>(turns.keySet());
        List<Call> failed = new ArrayList<>();
        for (long began = System.nanoTime(); !turns.isEmpty() && System.nanoTime() - began < SCAN_NANOS; ) {
            List<Call> pages = new ArrayList<>();
            turns.forEach((shard, position) -> pages.add(new Call(shard, Script.SCAN_TYPES, position, scanArguments)));
            turns.clear();
            for (Call page : servers.run(pages, 100)) {
                if (page.failed()) {
                    failed.add(page);
                    continue;
                }
                keep(page.list().stream().skip(1).map(String.class::cast).collect(Collectors.toList()));
                String position = (String) page.list().get(0);
                copies.get(page.shard).position = position;
                if (!position.endsWith(" done")) {
                    turns.put(page.shard, position);
                }
            }
        }
        ask(scanned, "add", 100);
        failed.forEach(page -> copies.get(page.shard).failure = (UnreadException) page.reply);
        return !scanned.isEmpty();
    }

    private void keep(Collection<String> types) {
        all.addAll(types);
        own.addAll(types);
    }

    /** Gives the position to scan from, for each shard that has given this client a turn. */
    private Map<Integer, String> ask(Collection<Integer> shards, String role, long retryMillis) {
        long began = System.nanoTime();
        List<Call> calls = new ArrayList<>();
        for (int shard : shards) {
            Copy copy = copies.get(shard);
            Call call = new Call(shard, Script.TYPES, "ur:types",
                    Arrays.asList(writable ? role : "look", copy.stamp, copy.position));
            own.stream().filter(type -> writable && !copy.full && !copy.stored.contains(type))
                    .forEach(call.arguments::add);
            calls.add(call);
        }
        Map<Integer, String> turns = new HashMap<>();
        for (Call call : servers.run(calls, retryMillis)) {
            Copy copy = copies.get(call.shard);
            copy.failure = call.failed() ? (UnreadException) call.reply : null;
            if (!call.failed()) {
                take(call.list(), copy, began);
                turns.put(call.shard, (String) call.list().get(1));
            }
        }
        turns.values().removeIf(String::isEmpty);
        return turns;
    }

    private synchronized void take(List<?> reply, Copy copy, long asked) {
        if (reply.size() > 3) {
            Set<String> stored = Arrays.stream(((String) reply.get(3)).split("\n")).filter(line -> !line.isEmpty())
                    .map(Bytes::percentDecoded).collect(Collectors.toSet());
            all.addAll(stored);
            copy.stored = stored;
            copy.stamp = (String) reply.get(2);
        }
        copy.asked = asked;
        copy.full = reply.get(0).equals("full");
        copy.complete = copy.complete || reply.get(0).equals("complete");
    }
}
