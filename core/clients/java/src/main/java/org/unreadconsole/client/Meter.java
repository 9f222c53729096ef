package org.unreadconsole.client;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.unreadconsole.client.Stats.Counts;
import org.unreadconsole.client.Stats.Failure;

/** Counts a client's calls, for the service and for its announcement. */
final class Meter {
    private static final int MOST_TYPES = 32;
    private static final int MOST_FAILURES = 64;
    private static final double[] LATENCY_BOUNDS = {
        0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5,
        Double.POSITIVE_INFINITY,
    };
    /** Each change of an announcement is a write on every shard. */
    private static final long LEAST_MILLIS_BETWEEN_FIELDS = 3500;

    private final long started = System.nanoTime();
    private final Map<String, long[]> types = new HashMap<>();
    private final Map<Failure, Long> failures = new HashMap<>();
    private final long[] latency = new long[LATENCY_BOUNDS.length];
    private String fields;
    private long fieldsAge;

    /** For a call that began at that System.nanoTime(), and has just ended. */
    synchronized void noteCall(long began) {
        int found = Arrays.binarySearch(LATENCY_BOUNDS, (System.nanoTime() - began) / 1e9);
        latency[found < 0 ? -found - 1 : found]++;
    }

    /** For one list's reply or failure. */
    synchronized void noteReply(Script script, int shard, String type, Object reply) {
        if (reply instanceof UnreadException) {
            UnreadException error = (UnreadException) reply;
            Failure failure = new Failure(kindOf(error), shard + 1, error.server);
            boolean placed = failures.size() < MOST_FAILURES || failures.containsKey(failure);
            failures.merge(placed ? failure : new Failure(failure.getKind(), 0, ""), 1L, Long::sum);
            figuresOf(type)[Counts.FAILURES]++;
        } else if (script == Script.RECORD) {
            long state = reply instanceof Long ? Math.max(0, (Long) reply) : (Long) ((List<?>) reply).get(0);
            figuresOf(type)[state > 0 ? Counts.NEW : state == 0 ? Counts.REPEATS : Counts.STALE]++;
        } else if (script == Script.READ || script == Script.RETRACT) {
            figuresOf(type)[script == Script.READ ? Counts.READS : Counts.RETRACTS]++;
        }
    }

    synchronized Stats stats() {
        Map<String, Counts> byType = new TreeMap<>();
        types.forEach((type, figures) -> byType.put(Bytes.text(type), new Counts(figures)));
        Map<Double, Long> byBound = new TreeMap<>();
        for (int i = 0; i < latency.length; i++) {
            byBound.put(LATENCY_BOUNDS[i], latency[i]);
        }
        return new Stats(byType, new HashMap<>(failures), byBound);
    }

    /** For the announcement. */
    synchronized String fields() {
        long age = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started) + 1;
        if (fields == null || age >= fieldsAge + LEAST_MILLIS_BETWEEN_FIELDS) {
            Stream<String> calls = types.entrySet().stream().map(type -> Arrays.stream(type.getValue())
                    .mapToObj(figure -> figure + ":").collect(Collectors.joining()) + type.getKey());
            Stream<String> ways = failures.entrySet().stream().map(way -> way.getValue() + ":" + way.getKey());
            fields = "age=" + age + " calls=" + listed(calls) + " failures=" + listed(ways.map(Bytes::ofText))
                    + " latency=" + listed(Arrays.stream(latency).mapToObj(Long::toString));
            fieldsAge = age;
        }
        return fields;
    }

    private long[] figuresOf(String type) {
        boolean named = types.size() < MOST_TYPES || types.containsKey(type);
        return types.computeIfAbsent(named ? type : "", none -> new long[Counts.FAILURES + 1]);
    }

    private static String listed(Stream<String> items) {
        return Bytes.percentEncoded(
                items.map(item -> Bytes.percentEncoded(item, ",=")).collect(Collectors.joining(",")), " \n");
    }

    private static String kindOf(UnreadException error) {
        if (error.isTimeout()) {
            return "timeout";
        }
        switch (error.kind()) {
            case OUTCOME_UNKNOWN:
                return "connection-lost";
            case UNREACHABLE:
                return "unreachable";
            case OUT_OF_MEMORY:
                return "out-of-memory";
            case AUTH:
            case DENIED:
                return "denied";
            default:
                return "other";
        }
    }
}
