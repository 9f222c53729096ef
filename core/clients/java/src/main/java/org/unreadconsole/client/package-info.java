/** De-duplicated unread counters on Redis, over Jedis or Lettuce. Start at {@link org.unreadconsole.client.Unread}. */
package org.unreadconsole.client;
