#!/usr/bin/env node
import { Command } from 'commander';
import { description, version } from '../package.json';

await new Command('sinkbench').description(description).version(version).parseAsync();
