-- Gives unread counts. Changes nothing.
--
-- Per list: its type. Reply per list: the count.

--#include lib/list.lua

return eachList(1, function(list)
  load(list)
  return countOf(list)
end)
