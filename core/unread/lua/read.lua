-- Marks lists read: drops their ids and their counts. Works on a full server, as its first write is UNLINK.
--
-- Per list: its type, or "" for every type in the packed value. Reply per list: the count that it had.
-- If one list cannot be read, none is changed, and the reply is its error.

--#include lib/list.lua

local counts = eachList(1, function(list)
  load(list)
  return countOf(list)
end)
if failureIn(counts) then
  return failureIn(counts)
end

local dropped = eachList(1, function(list)
  load(list)
  for _, key in pairs({ list.setKey, list.filterKey, list.counterKey, list.type == '' and list.packedKey or nil }) do
    call('UNLINK', key)
  end
  if list.entry then
    list.entry = nil
    packed.save(list)
  end
  return 0
end)
return failureIn(dropped) or counts
