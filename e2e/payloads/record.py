"""Records what other implementations make of each case in cases.json, for payloads.test.ts to compare.

    pip install grpcio-tools protobuf fastavro msgpack jsonschema
    python e2e/payloads/record.py && npm run format
"""
import io, json, os, subprocess, sys, tempfile

import fastavro, jsonschema, msgpack, referencing
from google.protobuf import json_format

os.chdir(os.path.dirname(os.path.abspath(__file__)))
sys.path.append(tempfile.mkdtemp())
protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", f"--python_out={sys.path[-1]}"]
subprocess.run([*protoc, "shop/order.proto", "shop/common/money.proto"], check=True)
from shop.order_pb2 import Order


def read(name):
    with open(name, encoding="utf-8") as file:
        return json.load(file)


def protobuf(text):
    message = json_format.Parse(text, Order())
    return {"hex": message.SerializeToString().hex(), "decoded": json_format.MessageToDict(message)}


def avro(text):
    written = io.BytesIO()
    fastavro.validate(json.loads(text), read("order.avsc"))
    fastavro.schemaless_writer(written, read("order.avsc"), json.loads(text))
    return {"hex": written.getvalue().hex()}


def json_schema(text):
    item = referencing.jsonschema.DRAFT202012.create_resource(read("item.schema.json"))
    registry = referencing.Registry().with_resource("item.schema.json", item)
    jsonschema.validate(json.loads(text), read("order.schema.json"), registry=registry)
    return {"hex": text.encode().hex()}


formats = {
    "protobuf": protobuf,
    "avro": avro,
    "msgpack": lambda text: {"hex": msgpack.packb(json.loads(text)).hex()},
    "json": json_schema,
}
cases = read("cases.json")
for case in cases:
    try:
        case["other"] = formats[case["format"]](case["json"])
    except Exception as error:
        case["other"] = {"refused": type(error).__name__}
with open("cases.json", "w", encoding="utf-8") as file:
    json.dump(cases, file, ensure_ascii=False)
