package org.unreadconsole.client;

/** What became of one message. */
public final class Recorded {
    private final boolean isNew;
    private final long count;
    private final boolean expired;

    /** For a service's own code, in {@link Moving.OwnCode}. */
    public Recorded(boolean isNew, long count) {
        this(isNew, count, false);
    }

    Recorded(boolean isNew, long count, boolean expired) {
        this.isNew = isNew;
        this.count = count;
        this.expired = expired;
    }

    /** Whether the id was counted. */
    public boolean isNew() {
        return isNew;
    }

    /** The list's count afterwards. */
    public long count() {
        return count;
    }

    /** Whether the message is older than the retention, and was left out. */
    public boolean expired() {
        return expired;
    }

    @Override
    public String toString() {
        return "Recorded(isNew=" + isNew + ", count=" + count + ", expired=" + expired + ")";
    }
}
