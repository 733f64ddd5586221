def discount(price_cents, items):
    """10% off a large order."""
    if items >= 12:
        return price_cents // 10
    return 0


def delivery_fee(price_cents):
    """Free from 30.00 up."""
    if price_cents >= 3000:
        return 0
    return 450
