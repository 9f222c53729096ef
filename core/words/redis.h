#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(slotUnserved, "no cluster node serves slot %1");
WORDING(isClusterNode, "%1: this is a cluster node; set mode = \"cluster\", or leave mode out");
WORDING(slotMigrating, "the slot is still migrating");
WORDING(impossibleSlot, "%1: CLUSTER SLOTS names an impossible slot");
WORDING(noSlots, "%1: the cluster has no slots assigned");
WORDING(mayWantTls, "%1; if it wants TLS, use rediss://");
WORDING(badUrl, "bad URL: %1");
WORDING(urlPercentSign, "a percent sign in the user or password must be written as %1");
WORDING(urlDatabase, "only a database number may follow the address, as in redis://host:6379/0");
WORDING(urlBrackets, "the brackets must hold an IPv6 address, as in [::1]:6379");
WORDING(urlColons, "it has too many colons; write an IPv6 address in brackets, as in [::1]:6379");
WORDING(urlNoHost, "it names no host");
WORDING(urlHostName, "a host name holds only letters, digits, dots, dashes and underscores");
WORDING(urlPort, "the port must be a number from 1 to 65535");
WORDING(urlSocketOption, "the only option of a Unix socket is ?db=N");
WORDING(urlSocketPath, "a Unix socket needs an absolute path of at most 107 bytes");
WORDING(urlSocketBlank, "the path of a Unix socket must not end in a blank");
WORDING(urlTooLong, "it is longer than 4096 bytes");
WORDING(urlScheme, "the scheme must be redis://, rediss:// or unix://");
WORDING(serverFull, "the server is past maxmemory and refuses writes; run a cleanup or raise it");
WORDING(needsPassword, "the server needs a password");
WORDING(passwordRefused, "the server refused the user name or password");
WORDING(passwordUnwanted, "a password was given, but the server has none");
WORDING(serverLoading, "the server is still loading its data");
WORDING(serverBusy, "the server is busy running a script");
WORDING(tooManyClients, "the server has reached maxclients");
WORDING(primaryLost, "the server is a replica that has lost its primary");
WORDING(protectedMode, "the server is in protected mode; give it a password");
WORDING(clusterDown, "the cluster is down");
WORDING(crossSlot, "the server takes only keys of one slot in a command; with [keys], put {<user>} in every template");
WORDING(readOnlyReplica, "the server is a read-only replica");
WORDING(cannotSave, "the server refuses writes because it cannot save to disk (MISCONF)");
WORDING(tooFewReplicas, "the server refuses writes because it has too few replicas (NOREPLICAS)");
WORDING(proxyWithholds, "%1: this is a proxy, which does not pass on %2");
WORDING(outcomeUnknown, "%1; the write may or may not have been applied");
WORDING(noServer, "%1 must name at least one server");
WORDING(tooManyServers, "%1 may name at most 1000 servers");
WORDING(singleTakesOne, "%1 \"single\" takes exactly one URL");
WORDING(namedTwice, "%1 names %2 twice");
WORDING(nameForEachUrl, "%1 needs one distinct name for each URL");
WORDING(moreNamesThanUrls, "%1 has more names than there are URLs");
WORDING(oneForEachUrl, "%1 needs one for each URL");
WORDING(weightsCannotApply, "%1 cannot apply to a ring that divides by the number of shards");
WORDING(moduloByKey, "%1 \"modulo\" takes the user as a number, so it cannot go with shard_by = \"key\"");
WORDING(tlsUnused, "%1 would be reached without TLS: there are tls_ settings, but no URL starts with rediss://");
WORDING(badDestination, "%1 must be a destination such as \"ops@bastion\"");
WORDING(numberDue, "unexpected reply: a number was due");
WORDING(stringDue, "unexpected reply: a string was due");
WORDING(arrayDue, "unexpected reply: an array was due");
WORDING(arrayTooShort, "unexpected reply: the array is too short");
WORDING(replyTooLong, "the reply is absurdly long");
WORDING(replyAbsurd, "the reply declares an absurd length, or is not RESP2");
WORDING(notRedis, "the peer does not speak the Redis protocol (%1)");
WORDING(resp3Reply, "the peer sent a RESP3 reply, which was not asked for");
WORDING(noSuchPrimary, "%1: the sentinel watches no primary named %2");
WORDING(watchesNothing, "%1: set master_name; the sentinel watches no primary");
WORDING(watchesSeveral, "%1: set master_name; the sentinel watches %2");
WORDING(impossibleAddress, "%1: the sentinel named an impossible address");
WORDING(cannotWait, "cannot wait for the socket: %1");
WORDING(cannotResolve, "cannot resolve the host name: %1");
WORDING(resolvingTimedOut, "timed out resolving the host name");
WORDING(cannotOpenSocket, "cannot open a socket: %1");
WORDING(connectingTimedOut, "timed out connecting");
WORDING(cannotConnect, "cannot connect: %1");
WORDING(sendingTimedOut, "timed out sending");
WORDING(connectionLost, "the connection was lost: %1");
WORDING(replyTimedOut, "timed out waiting for a reply");
WORDING(connectionClosed, "the server closed the connection");
WORDING(cannotStartSsh, "cannot start ssh: %1");
WORDING(tunnelFailed, "the SSH tunnel failed: %1");
WORDING(certificateRefused, "the server's certificate was not accepted: %1; check tls_ca and tls_server_name");
WORDING(clientCertificateWanted, "the server wants a valid client certificate (%1); check tls_cert");
WORDING(tlsFailed, "TLS failed: %1");
WORDING(cannotLoad, "cannot load %1: %2");
WORDING(systemAuthorities, "the system's certificate authorities");
WORDING(inHandshake, "%1 in the TLS handshake; is TLS on at this port?");

} // namespace unread::words
