"""Words, sentences, bunsetsu trees and grammar rules."""
