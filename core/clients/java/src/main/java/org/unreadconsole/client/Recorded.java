package org.unreadconsole.client;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.List;

/** What became of one message. */
public final class Recorded {
    private final boolean isNew;
    private final long count;
    private final boolean expired;
    private final boolean stale;

    /** For a message that was not stale. */
    public Recorded(boolean isNew, long count) {
        this(isNew, count, false);
    }

    /** For a message that was stale only if it had expired. */
    public Recorded(boolean isNew, long count, boolean expired) {
        this(isNew, count, expired, expired);
    }

    /** For a service's tests, and for its own code in {@link Moving.OwnCode}. */
    @JsonCreator
    public Recorded(@JsonProperty("new") boolean isNew, @JsonProperty("count") long count,
            @JsonProperty("expired") boolean expired, @JsonProperty("stale") boolean stale) {
        this.isNew = isNew;
        this.count = count;
        this.expired = expired;
        this.stale = stale || expired;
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

    /** Whether it was left out because it has expired, or a read or a retraction covers it. */
    public boolean stale() {
        return stale;
    }

    /** As {@link #count}. */
    public long getCount() {
        return count;
    }

    /** As {@link #expired}. */
    public boolean isExpired() {
        return expired;
    }

    /** As {@link #stale}. */
    public boolean isStale() {
        return stale;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Recorded && parts().equals(((Recorded) other).parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    private List<?> parts() {
        return Arrays.asList(isNew, count, expired, stale);
    }

    @Override
    public String toString() {
        return "Recorded(isNew=" + isNew + ", count=" + count + ", expired=" + expired + ", stale=" + stale + ")";
    }
}
