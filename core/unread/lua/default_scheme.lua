-- Gives the fleet's default scheme. Changes nothing.
--
-- KEYS[1] is "ur:default", and ARGV the nine settings with the configured scheme. That is the reply, unless the key
-- names another that this release knows.

--#include lib/list.lua

local stored = redis.pcall('GET', KEYS[1])
return schemes[stored] and stored or defaultScheme
