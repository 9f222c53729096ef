-- Counts messages, each id once per list.
--
-- Per message: its type, its id, and its time in Unix milliseconds or "" for now.
-- Reply per message: {state, count}. The state is 1 for a new id, 0 for a repeat, and -1 for a message that is
-- older than the retention. If the caller keeps the count, a new id gives {1, 0, lifetime in ms, 1 if the list is new}.
-- With the settings in one argument and one message, the whole reply may be the count alone, negated for a repeat.
--
-- A server checks memory only at a script's first write, and only if that write can grow. Here it always can,
-- so a full server refuses the message before anything has changed.

--#include short/record.lua
--#include lib/list.lua
--#include lib/merge.lua

return eachList(3, function(list, id, time)
  requireNames(list, id)
  if time ~= '' and not tonumber(time) then
    fail('BADARG', 'a time must be a number')
  end
  local at = time ~= '' and min(tonumber(time), now) or nil
  local life = at and retention - (now - at) or retention
  load(list)
  if life <= 0 then
    return { -1, countOf(list) }
  end
  if list.leftovers then
    list = mergeLeftovers(list)
  elseif list.uncounted and nextScheme(list).holder ~= set then
    list = takeSetInto(list, nextScheme(list))
  end
  local scheme = list.scheme or nextScheme(list)

  if scheme == schemes.packed then
    if list.counter then
      packed.load(list)
      if list.counter > 0 then
        packed.absorb(list, {}, list.counter, ttlOf(list.counterKey))
      end
    end
    local new = packed.add(list, id, at)
    if list.counter then
      call('UNLINK', list.counterKey)
    end
    return { new and 1 or 0, countOf(list) }
  end

  local ttl = life
  if at or not renews then
    local remaining = lifetimeOf(list)
    ttl = remaining and (renews and max(remaining, life) or remaining) or life
  end
  -- An uncounted set stays so under the default set, so that the other writer's further ids count too.
  local staysUncounted = list.uncounted and defaultScheme == 'set' and ttl > 1000
  local countsMore = scheme.holder == set and not staysUncounted and (list.counter or 0) > (list.size or 0)
  -- The ids get their lifetime first, so that they never outlast the counter.
  if not scheme.holder.add(list, id, countsMore and clearlyShorter(ttl) or ttl) then
    return { 0, countOf(list) }
  elseif not scheme.counted then
    return { 1, list.size }
  elseif not list.counterKey then
    return { 1, 0, ttl, list.scheme and 0 or 1 }
  end
  local count = max(0, list.counter or 0) + 1
  if staysUncounted then
    call('PEXPIRE', list.counterKey, digits(clearlyShorter(ttl)))
  else
    setFor(list.counterKey, digits(count), ttl)
  end
  return { 1, count }
end, answered)
