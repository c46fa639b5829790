"""A host's throwaway certificate, and how a client comes to trust it.

An invite holds only the fingerprint. So a client first asks for the certificate in the clear, checks it against the
fingerprint, and then makes it the only one that TLS trusts. TLS verification itself is never turned off.
"""

from __future__ import annotations

from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

SERVER_NAME = "host.framework.invalid"

# Neither starts like a QUIC packet. The request is the longer, so a forged sender gains nothing by it.
REQUEST = b"\0certificate?".ljust(1_200, b"\0")
REPLY_PREFIX = b"\0certificate:"


def read_pinned(reply: bytes, fingerprint: bytes) -> bytes | None:
    """The certificate in a reply, as PEM, if it is the one with this fingerprint."""
    encoded = reply.removeprefix(REPLY_PREFIX)
    with suppress(ValueError):
        if sha256(encoded).digest() == fingerprint:
            return x509.load_der_x509_certificate(encoded).public_bytes(Encoding.PEM)
    return None


def create_certificate() -> tuple[x509.Certificate, ec.EllipticCurvePrivateKey]:
    """Its key lives only as long as the host, so its dates are wide enough for any player's clock."""
    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key()
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, SERVER_NAME)])
    builder = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=public,
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2000, 1, 1, tzinfo=UTC),
        not_valid_after=datetime(2999, 1, 1, tzinfo=UTC),
    )
    for extension in (
        x509.SubjectAlternativeName([x509.DNSName(SERVER_NAME)]),
        x509.SubjectKeyIdentifier.from_public_key(public),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(public),
        x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]),
    ):
        builder = builder.add_extension(extension, critical=False)
    return builder.sign(key, hashes.SHA256()), key
