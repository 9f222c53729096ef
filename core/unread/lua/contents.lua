-- Gives what lists hold, for mirror.lua to write to another fleet. Changes nothing.
--
-- Per list: its type. Reply per list: {count, lifetime in ms or 0, size of its set, ids, filter, entry, length of a
-- packed entry's day or else 0}. Of a big set the ids are only `cap`. The filter ends with its geometry.

--#include lib/list.lua
--#include lib/image.lua

return eachList(1, function(list)
  load(list)
  local count, ttl, ids = countOf(list), lifetimeOf(list), {}
  if list.leftovers then
    ids = select(2, union(list))
    if list.scheme == schemes.timed then
      timed.absorb(list, ids, count - timed.total(list.entry), ttl)
    end
  elseif list.size then
    ids = list.size <= INLINE_MEMBERS and call('SMEMBERS', list.setKey) or idsToKeep(list)
  end
  local sound, filter = pcall(bloom.withGeometry, list)
  return { count, ttl or 0, not list.leftovers and list.size or 0, ids,
    sound and not list.entry and filter or '', list.entry and list.scheme.holder.encode(list.entry) or '',
    list.scheme == schemes.packed and list.dayLength or 0 }
end)
