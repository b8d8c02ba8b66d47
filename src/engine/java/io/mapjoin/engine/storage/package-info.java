/** Lists and opens local and Hadoop files, and decompresses and transcodes their content. */
package io.mapjoin.engine.storage;
