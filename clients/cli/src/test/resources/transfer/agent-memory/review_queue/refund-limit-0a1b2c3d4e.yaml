reason: low confidence
queued_at: '2026-03-02T08:00:00'
entry:
  id: refund-limit
  content: Refunds above 500 euros need a second approval.
  scope: repo:shop
  confidence: low
  memory_type: semantic
  created_at: '2026-03-02'
