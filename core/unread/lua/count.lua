-- Gives unread counts. Changes nothing.
--
-- Per list: its type. Reply per list: the count.

--#include lib/call.lua
--#include lib/set.lua
--#include lib/murmur.lua
--#include lib/bloom.lua
--#include lib/packed.lua
--#include lib/list.lua

return eachList(1, function(list)
  load(list)
  return countOf(list)
end)
