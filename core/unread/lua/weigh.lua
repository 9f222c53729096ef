-- Makes sample keys, weighs them and deletes them. Nothing of it reaches a replica or the append-only file.
--
-- KEYS: names that do not exist. The first are the samples, and the others only fill the server's tables beforehand,
-- so that those do not grow during the weighing.
-- ARGV: the number of samples; "string" and its value, "hash" and the value of each field, or "set" and the start of
-- each member; and the rising steps at which to weigh. A step is the size of the sets or hashes, or the number of
-- strings that exist.
-- Reply: for each step, what all the samples add to used_memory, and MEMORY USAGE of one or 0. Nil if the server is
-- nearly full.

local call = redis.call
local copies, isSet, isString, text = tonumber(ARGV[1]), ARGV[2] == 'set', ARGV[2] == 'string', ARGV[3]

---@param field string
---@return integer
local function memory(field)
  -- Some servers count Lua's garbage too.
  collectgarbage()
  return tonumber(string.match(call('INFO', 'memory'), '\n' .. field .. ':(%d+)'))
end

local limit = memory('maxmemory')
if (limit > 0 and memory('used_memory') + 1048576 > 0.95 * limit) or call('EXISTS', unpack(KEYS)) > 0 then
  return nil
end

local sizes, members, reply = { unpack(ARGV, 4) }, {}, {}
for i = 1, isSet and tonumber(sizes[#sizes]) or 0 do
  members[i] = text .. (10000 + i)
end
for i = 1, 2 * #sizes do
  reply[i] = 0
end

---@param command string
---@param key string
---@param first integer
---@param last integer
local function withMembers(command, key, first, last)
  for at = first, last, 32 do
    call(command, key, unpack(members, at, math.min(at + 31, last)))
  end
end

local function weigh()
  for i = copies + 1, #KEYS do
    call('SET', KEYS[i], '1', 'PX', '1000')
  end
  -- Each look-up moves a table that has just grown one step nearer to rest.
  for _ = 1, 3 do
    call('EXISTS', unpack(KEYS, copies + 1))
  end
  local before, held = memory('used_memory'), 0
  for step = 1, #sizes do
    local size = tonumber(sizes[step])
    for i = isString and held + 1 or 1, isString and size or copies do
      if isString then
        call('SET', KEYS[i], text)
      elseif isSet then
        withMembers('SADD', KEYS[i], held + 1, size)
      else
        for field = held + 1, size do
          call('HSET', KEYS[i], 'type' .. field, text)
        end
      end
      call('PEXPIRE', KEYS[i], '1000')
    end
    held = size
    reply[2 * step - 1] = memory('used_memory') - before
    local usage = redis.pcall('MEMORY', 'USAGE', KEYS[1])
    reply[2 * step] = type(usage) == 'number' and usage or 0
  end
end

redis.set_repl(redis.REPL_NONE)
-- A user who could not delete the keys again is refused here.
call('UNLINK', KEYS[1])
local ok, failure = pcall(weigh)
for i = 1, ok and isSet and copies or 0 do
  -- A big set would be freed in the background, during the next weighing.
  withMembers('SREM', KEYS[i], 1, #members)
end
call('UNLINK', unpack(KEYS))
return ok and reply or redis.error_reply(type(failure) == 'table' and failure.err or tostring(failure))
