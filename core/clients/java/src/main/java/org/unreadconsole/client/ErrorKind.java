package org.unreadconsole.client;

/** The kinds of failure, as in the C++ library. Only after {@link #OUTCOME_UNKNOWN} may anything have changed. */
public enum ErrorKind {
    /** A bad argument or fleet file. */
    INVALID_INPUT,
    /** No answer, and nothing was changed. Safe to try again. */
    UNREACHABLE,
    /** A write was sent and its reply never came. It may have been applied. */
    OUTCOME_UNKNOWN,
    /** The password, user or certificate was refused. */
    AUTH,
    /** The server's ACL blocks a command. */
    DENIED,
    /** The fleet file says {@code read_only}. */
    READ_ONLY,
    /** The server is past {@code maxmemory}. */
    OUT_OF_MEMORY,
    /** A key holds another Redis type than its name promises. */
    WRONG_TYPE,
    /** A value is malformed, or in a later format. */
    DAMAGED,
    /** An event's time is more than five minutes ahead of the server's clock. */
    CLOCK_AHEAD,
    /** Any other error reply. */
    SERVER,
    /** This client, fleet or scheme cannot do that. */
    UNSUPPORTED,
    /** The connections are not those of one published fleet. */
    MISMATCH
}
