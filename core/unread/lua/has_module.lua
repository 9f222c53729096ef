-- Gives 1 if the server that has KEYS[1] has loaded the module that matches these scripts, and otherwise 0.
-- Changes nothing. From Redis 7 the caller must also have the right to use it, so that no refusal gets logged.

local loaded = string.find(tostring(redis.pcall('INFO', 'modules')), 'module:name=unread,ver=1,', 1, true)
local asked, allowed = pcall(function() return loaded and redis.acl_check_cmd('UR.COUNT', '1', KEYS[1]) end)
return loaded and (allowed or not asked) and 1 or 0
