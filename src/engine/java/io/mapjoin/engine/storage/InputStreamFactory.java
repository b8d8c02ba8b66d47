package io.mapjoin.engine.storage;

import java.io.IOException;
import java.io.InputStream;

/** Opens an input stream at a byte offset of a location. */
public interface InputStreamFactory {
    InputStream openStream(String location, long offset) throws IOException;
}
