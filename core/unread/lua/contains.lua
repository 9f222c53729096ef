-- Tells whether an id is remembered, and so would not be counted again. Changes nothing.
--
-- Per list: its type and the id. Reply per list: 1 or 0.

--#include lib/list.lua

return eachList(2, function(list, id)
  load(list)
  return holds(list, id) and 1 or 0
end)
