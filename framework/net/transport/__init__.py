"""What carries a session's bytes. `framework.platform.quic` has the transport that uses sockets."""
