-- Tells which lists have keys of their own, so that a call for all of a user's types can name only those. Changes
-- nothing.
--
-- Per list: its type. Reply per list: how many of its set, filter and counter exist.

--#include lib/list.lua

return eachList(1, function(list)
  return call('EXISTS', list.setKey, list.filterKey, list.counterKey)
end)
