package org.unreadconsole.client;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** One message of a batch. */
public final class Message {
    final String user;
    final String type;
    final String id;
    final String time;

    /** A message without a time. Its names are as for {@link Unread}. */
    public Message(Object user, Object type, Object id) {
        this(Bytes.ofName(user), Bytes.ofName(type), Bytes.ofName(id), "");
    }

    private Message(String user, String type, String id, String time) {
        this.user = user;
        this.type = type;
        this.id = id;
        this.time = time;
    }

    /** The same message, as one that was sent or retracted then. */
    public Message at(Instant when) {
        return new Message(user, type, id, timeOf(when));
    }

    /** As the scripts take it. Null is no time. */
    static String timeOf(Instant when) {
        UnreadException.require(when == null || Math.abs(when.getEpochSecond()) < 1L << 40, "the time is out of range");
        return when == null ? "" : Long.toString(when.toEpochMilli());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Message && parts().equals(((Message) other).parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    private List<?> parts() {
        return Arrays.asList(user, type, id, time);
    }
}
