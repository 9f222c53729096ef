package org.unreadconsole.client;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What a client has counted of its calls since it was made. It names no user. */
public final class Stats {
    private final Map<String, Counts> types;
    private final Map<Failure, Long> failures;
    private final Map<Double, Long> latency;

    /** What calls came to. A batch counts once for each of its items. */
    public static final class Counts {
        static final int NEW = 0;
        static final int REPEATS = 1;
        static final int STALE = 2;
        static final int READS = 3;
        static final int RETRACTS = 4;
        static final int FAILURES = 5;

        private final long[] figures;

        Counts(long[] figures) {
            this.figures = figures.clone();
        }

        /** The messages that got an answer: new ones, repeats and stale ones. */
        public long getRecords() {
            return getNew() + getRepeats() + getStale();
        }

        /** The messages that were counted. */
        public long getNew() {
            return figures[NEW];
        }

        /** The messages whose ids were known. */
        public long getRepeats() {
            return figures[REPEATS];
        }

        /** The messages that had expired, or that a read or a retraction covered. */
        public long getStale() {
            return figures[STALE];
        }

        /** The lists, or whole users, that were marked read. */
        public long getReads() {
            return figures[READS];
        }

        /** The retractions. */
        public long getRetracts() {
            return figures[RETRACTS];
        }

        /** The failures of any call, also one that only asked for a count. */
        public long getFailures() {
            return figures[FAILURES];
        }
    }

    /** One way in which calls have failed. */
    public static final class Failure {
        private final String kind;
        private final int shard;
        private final String server;

        Failure(String kind, int shard, String server) {
            this.kind = kind;
            this.shard = shard;
            this.server = server;
        }

        /** One of timeout, connection-lost, unreachable, out-of-memory, denied and other. */
        public String getKind() {
            return kind;
        }

        /** From 1, or 0 if it is not known. */
        public int getShard() {
            return shard;
        }

        /** The server's address, or "". */
        public String getServer() {
            return server;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Failure && parts().equals(((Failure) other).parts());
        }

        @Override
        public int hashCode() {
            return parts().hashCode();
        }

        private List<?> parts() {
            return Arrays.asList(kind, shard, server);
        }

        @Override
        public String toString() {
            return kind + ":" + shard + ":" + server;
        }
    }

    Stats(Map<String, Counts> types, Map<Failure, Long> failures, Map<Double, Long> latency) {
        this.types = Collections.unmodifiableMap(types);
        this.failures = Collections.unmodifiableMap(failures);
        this.latency = Collections.unmodifiableMap(latency);
    }

    /** Over all types. */
    public Counts getTotal() {
        long[] sums = new long[Counts.FAILURES + 1];
        types.values().forEach(counts -> Arrays.setAll(sums, i -> sums[i] + counts.figures[i]));
        return new Counts(sums);
    }

    /** By type. "" has the calls for all of a user's types, and the types past the first 32. */
    public Map<String, Counts> getTypes() {
        return types;
    }

    /** How often calls have failed in each way. */
    public Map<Failure, Long> getFailures() {
        return failures;
    }

    /** How many calls took up to that many seconds, and longer than the bound before. A batch is one call. */
    public Map<Double, Long> getLatency() {
        return latency;
    }
}
