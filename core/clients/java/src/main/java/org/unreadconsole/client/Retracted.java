package org.unreadconsole.client;

/** What became of a message that was to be taken back. */
public final class Retracted {
    private final boolean removed;
    private final long count;

    /** For a service's own code, in {@link Moving.OwnCode}. */
    public Retracted(boolean removed, long count) {
        this.removed = removed;
        this.count = count;
    }

    /** Whether the list held the id. */
    public boolean removed() {
        return removed;
    }

    /** The list's count afterwards. */
    public long count() {
        return count;
    }

    @Override
    public String toString() {
        return "Retracted(removed=" + removed + ", count=" + count + ")";
    }
}
