-- Takes messages back: forgets each id, and lowers its list's count by one. Works on a full server.
--
-- Per message: its type and its id. Reply per message: {1 if the id was held or else 0, count}. If the caller keeps
-- the count, that is 0, and the caller lowers its own.

--#include lib/list.lua
--#include lib/merge.lua

return eachList(2, function(list, id)
  requireNames(list, id)
  load(list)
  if list.scheme and not list.scheme.holder.remove then
    fail('UNSUPPORTED', "the ids in '" .. list[list.scheme.holder.keyField] ..
      "' cannot be taken back, as it is a Bloom filter; the schemes set, set-counter and packed can retract")
  elseif not holds(list, id) then
    return { 0, countOf(list) }
  end
  -- A first write that cannot grow memory lets the others through.
  call('SREM', list.setKey, '')
  if list.leftovers then
    list = mergeLeftovers(list)
  elseif list.uncounted then
    countSetIn(list)
  end
  list.scheme.holder.remove(list, id)
  if list.counter then
    list.counter = max(0, list.counter - 1)
    -- A set without its counter would be taken for a plain one, and counted by its size.
    if list.counter > 0 or list.size > 0 then
      call('SET', list.counterKey, digits(list.counter), 'KEEPTTL')
    else
      call('UNLINK', list.counterKey)
    end
  end
  return { 1, countOf(list) }
end)
