-- Gives what lists hold, for mirror.lua to write to another fleet. Changes nothing.
--
-- Per list: its type. Reply per list: {count, lifetime in ms or 0, size of its set, ids, filter, packed body, length of
-- that body's day}. Of a big set the ids are only `cap`. The filter ends with its geometry.

--#include lib/list.lua
--#include lib/image.lua

return eachList(1, function(list)
  load(list)
  local ids = {}
  if list.leftovers then
    ids = select(2, union(list))
  elseif list.size then
    ids = list.size <= INLINE_MEMBERS and call('SMEMBERS', list.setKey) or idsToKeep(list)
  end
  local sound, filter = pcall(bloom.withGeometry, list)
  return { countOf(list), lifetimeOf(list) or 0, not list.leftovers and list.size or 0, ids,
    sound and not list.entry and filter or '', list.entry and packed.encode(list.entry) or '', list.dayLength or 0 }
end)
