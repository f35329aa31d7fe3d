id: cf-0a1b2c3d4e5f
status: pending
scope: repo:shop
message: May the old queue be deleted?
queued_at: '2026-03-02T09:00:00'
