package org.unreadconsole.client;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.List;

/** What became of a message that was to be taken back. */
public final class Retracted {
    private final boolean removed;
    private final long count;

    /** For a service's tests, and for its own code in {@link Moving.OwnCode}. */
    @JsonCreator
    public Retracted(@JsonProperty("removed") boolean removed, @JsonProperty("count") long count) {
        this.removed = removed;
        this.count = count;
    }

    /** Whether the count has fallen. */
    public boolean removed() {
        return removed;
    }

    /** The list's count afterwards. */
    public long count() {
        return count;
    }

    /** As {@link #removed}. */
    public boolean isRemoved() {
        return removed;
    }

    /** As {@link #count}. */
    public long getCount() {
        return count;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Retracted && parts().equals(((Retracted) other).parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    private List<?> parts() {
        return Arrays.asList(removed, count);
    }

    @Override
    public String toString() {
        return "Retracted(removed=" + removed + ", count=" + count + ")";
    }
}
