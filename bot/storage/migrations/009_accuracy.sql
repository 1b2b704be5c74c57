-- These charged a missed chance on every turn that it lasted. Each is worked out again when it is next asked for,
-- and `costliest` is now a JSON list of [move number, cost].
DELETE FROM performances;
