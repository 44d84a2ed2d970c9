// A job is loaded without awaiting anything, so these are required rather than imported. Each library then runs only
// once a job uses its format.
exports.protobuf = () => ({
  protobufjs: require('protobufjs'),
  protojson: require('protobufjs/ext/protojson.js'),
  descriptor: require('protobufjs/google/protobuf/descriptor.json'),
});

exports.avro = () => ({ avro: require('avsc/lib/types.js'), Tap: require('avsc/lib/utils.js').Tap });

exports.msgpack = () => require('@msgpack/msgpack');

exports.jsonSchema = () => ({
  Draft7: require('ajv').Ajv,
  Draft2019: require('ajv/dist/2019.js').Ajv2019,
  Draft2020: require('ajv/dist/2020.js').Ajv2020,
  addFormats: require('ajv-formats').default,
});
