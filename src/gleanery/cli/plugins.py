"""Where domains add their options to the general commands, which do not name them."""

from gleanery.cli.patent_filter import with_patent_filter as with_domain_filter
from gleanery.patents.options import PatentFilter as DomainFilter

__all__ = ["DomainFilter", "with_domain_filter"]
