# Kinesis bridge
# A Kinesis-NATS bridge config, tried on the records
# in kinesis-bridge.records.json. Record 4 is not
# JSON and record 5 has no region: both go to the
# dlq. Record 6 is record 1 again, so a duplicate.

nats:
  bucket: kinesis-bridge

batch_size: 100

kinesis:
  orders:
    encoding: json
    start_position: oldest
    nats:
      subject: 'orders.{{.Data.region}}.{{.Data.status}}'
      dlq: 'orders.dlq.{{.ShardID}}'
