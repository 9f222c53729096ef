-- The loop over a call's lists, and what the work on each of them needs.

--#include lib/arguments.lua

local floor, min, max, byte = math.floor, math.min, math.max, string.byte

---@class List
---@field position integer? among the call's lists
---@field type string
---@field setKey string?
---@field filterKey string?
---@field counterKey string?
---@field packedKey string?
---@field pinKey string?
---@field stagingKey string?
---@field lenient boolean? whether a counter that holds no count may pass
---@field uncounted boolean? whether `counter` includes a set that the stored counter leaves out
---@field leftovers boolean? whether an old writer has started keys beside its entry or filter
---@field entry Entry|TimedEntry|nil what the user's key holds for this type
---@field inString boolean? whether that key is a packed value
---@field inHash boolean? whether it is a hash
---@field field string? of that hash, as stored
---@field userMarker integer? the read marker for all of the user's types

---@param code string
---@param text string
local function fail(code, text)
  error(code .. ' ' .. text, 0)
end

-- tostring would write a large number with an exponent.
---@param number number
---@return string
local function digits(number)
  return string.format('%d', number)
end

-- A read that names the key if it holds the wrong type. Nothing rolls back, so every key is read before any write.
---@param expected string
---@param command string
---@param key string
---@return any
local function typedRead(expected, command, key, ...)
  local reply = redis.pcall(command, key, ...)
  if type(reply) == 'table' and reply.err then
    if string.find(reply.err, 'WRONGTYPE', 1, true) then
      fail('WRONGTYPE', "key '" .. key .. "' holds a " .. call('TYPE', key).ok .. ', not ' .. expected)
    end
    error(reply.err, 0)
  end
  return reply
end

-- SET that keeps a missing lifetime missing.
---@param key string
---@param value string
---@param ttl number? milliseconds
local function setFor(key, value, ttl)
  if ttl then
    call('SET', key, value, 'PX', digits(ttl))
  else
    call('SET', key, value)
  end
end

local slot = {}
for i = 1, #letters do
  slot[sub(letters, i, i)] = i
end
local foreignFilter = slot.B ~= nil
local setSlot, filterSlot, counterSlot = slot.s, slot.b or slot.B, slot.c
local packedSlot, pinSlot, stagingSlot = slot.p, slot.n, slot.t

-- Calls work(list, arguments...) for each list. A list's own arguments start with its type. The reply has one
-- element per list, and a list that fails has an error there and stops no other.
---@param width integer arguments per list, the type included
---@param work fun(list: List, ...: string): any
---@param replies table? holds those of the lists that a short path has done, and false for the others
---@return table
local function eachList(width, work, replies)
  local lists = #KEYS / #letters
  if lists % 1 ~= 0 or #ARGV ~= SETTINGS + lists * width then
    return redis.error_reply('BADARG the keys and the arguments do not describe the same lists')
  end
  replies = replies or {}
  for i = 1, lists do
    local ok, reply = true, replies[i]
    if not reply then
      local keys, first = (i - 1) * #letters, SETTINGS + (i - 1) * width + 1
      local list = {
        position = i,
        type = ARGV[first],
        setKey = setSlot and KEYS[keys + setSlot],
        filterKey = filterSlot and KEYS[keys + filterSlot],
        counterKey = counterSlot and KEYS[keys + counterSlot],
        packedKey = packedSlot and KEYS[keys + packedSlot],
        pinKey = pinSlot and KEYS[keys + pinSlot],
        stagingKey = stagingSlot and KEYS[keys + stagingSlot],
        -- Naming what a load fills in sizes the table once.
        scheme = nil, dayLength = nil, othersNewest = nil,
      }
      ok, reply = pcall(work, list, unpack(ARGV, first + 1, first + width - 1))
    end
    if not ok then
      -- An error reply ends at a line break or a NUL, and key names may hold them.
      reply = { err = (string.gsub(type(reply) == 'table' and reply.err or tostring(reply), '%c', '?')) }
      -- A replica has changed no list, so the whole call can be sent again after the failover.
      if sub(reply.err, 1, 9) == 'READONLY ' or string.find(reply.err, '^@user_script: %d+: %-READONLY ') then
        return reply
      end
    end
    replies[i] = reply
  end
  return replies
end

-- The number of arguments per list, where each list may have a time after the others.
---@param without integer
---@return integer
local function widthWithTime(without)
  return #ARGV == SETTINGS + #KEYS / #letters * (without + 1) and without + 1 or without
end

---@param text string?
---@return integer? nil for "" or none
local function timeIn(text)
  local time = tonumber(text or '')
  if (text or '') ~= '' and (not time or time ~= time) then
    fail('BADARG', 'a time must be a number')
  end
  return time and floor(time)
end

---@param safe any whether applying the write twice cannot change a count
local function requireSafeAgain(safe)
  if again and not safe then
    fail('UNSUPPORTED', 'this write cannot be sent again safely')
  end
end

---@param replies table
---@return table? the error of the whole call, or of its first list that has one
local function failureIn(replies)
  for _, reply in ipairs(replies) do
    if type(reply) == 'table' then
      return reply
    end
  end
  return replies.err and replies or nil
end

---@param list List
---@param id string
local function requireNames(list, id)
  if id == '' or #id > 1024 or list.type == '' or #list.type > 128 then
    fail('BADARG', 'an id needs 1 to 1024 bytes, and a type 1 to 128')
  end
end
